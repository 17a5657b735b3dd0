package io.etcdadmission.forms.systemd;

import io.etcdadmission.shell.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.apache.commons.lang3.Strings;

/** Reads a file of variables as systemd does. It fills in nothing, and a comment needs a line of its own. */
final class EnvironmentFile {

    private final Text file;
    private final String text;
    private int next;

    private EnvironmentFile(Text file) {
        this.file = file;
        text = file.toString();
    }

    /** Passes on all that stands before an equals sign, with its value. */
    static void read(Text file, BiConsumer<Text, Text> reader) {
        EnvironmentFile lines = new EnvironmentFile(file);
        while (lines.next < lines.text.length()) {
            lines.readLine(reader);
        }
    }

    private void readLine(BiConsumer<Text, Text> reader) {
        int start = next;
        while (next < text.length() && text.charAt(next) != '\n' && text.charAt(next) != '=') {
            next++;
        }
        Text name = file.part(start, next).stripped();
        if (Strings.CS.startsWithAny(name.toString(), "#", ";")) {
            next = indexOrEnd('\n', next);
        } else if (text.startsWith("=", next)) {
            next++;
            reader.accept(name, value());
        }
        next++;
    }

    private int indexOrEnd(char character, int from) {
        int found = text.indexOf(character, from);
        return found < 0 ? text.length() : found;
    }

    /** Quotes count only at the start of the value, or after other quotes. */
    private Text value() {
        List<Text> parts = new ArrayList<>();
        while (next < text.length() && text.charAt(next) != '\n') {
            char character = text.charAt(next);
            if (character == '\'') {
                int end = indexOrEnd('\'', next + 1);
                parts.add(file.part(next + 1, end));
                next = end + 1;
            } else if (character == '"') {
                next++;
                parts.add(until('"'));
                next++;
            } else if (character == ' ' || character == '\t') {
                next++;
            } else {
                parts.add(until('\n').stripped());
            }
        }
        return Text.join(parts, "");
    }

    private Text until(char end) {
        List<Text> parts = new ArrayList<>();
        for (; next < text.length() && text.charAt(next) != end; next++) {
            if (text.charAt(next) != '\\') {
                parts.add(file.part(next, next + 1));
            } else if (++next < text.length() && text.charAt(next) != '\n') {
                boolean keepsBackslash = end == '"' && "\"\\`$".indexOf(text.charAt(next)) < 0;
                parts.add(file.part(keepsBackslash ? next - 1 : next, next + 1));
            }
        }
        return Text.join(parts, "");
    }
}
