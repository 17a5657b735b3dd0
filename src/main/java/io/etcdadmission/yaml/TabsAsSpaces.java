package io.etcdadmission.yaml;

import java.io.Reader;
import org.yaml.snakeyaml.reader.StreamReader;

/**
 * Shows the scanner a space for each tab that is not indentation. kubectl takes such tabs, after a colon or before a
 * comment, and SnakeYAML does not. Values are copied by another route, so they keep their tabs.
 */
final class TabsAsSpaces extends StreamReader {
    private int firstTab;
    private int indentation;

    TabsAsSpaces(Reader text) {
        super(text);
        measureIndentation();
    }

    @Override
    public void forward(int length) {
        super.forward(length);
        if (getColumn() == 0) {
            measureIndentation();
        }
    }

    @Override
    public int peek() {
        return peek(0);
    }

    @Override
    public int peek(int ahead) {
        int character = super.peek(ahead);
        int column = getColumn() + ahead;
        if (column >= indentation) {
            return character == '\t' ? ' ' : character;
        }
        // Between brackets the scanner skips indentation, but no space that follows a tab.
        return column >= firstTab ? '\t' : character;
    }

    private void measureIndentation() {
        firstTab = 0;
        while (super.peek(firstTab) == ' ') {
            firstTab++;
        }
        indentation = firstTab;
        while (super.peek(indentation) == ' ' || super.peek(indentation) == '\t') {
            indentation++;
        }
        if (super.peek(indentation) == '\n') {
            indentation = 0;
        }
    }
}
