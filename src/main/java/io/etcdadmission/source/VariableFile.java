package io.etcdadmission.source;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.etcdadmission.text.SavedText;
import io.etcdadmission.yaml.Located;
import io.etcdadmission.yaml.Span;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a file of {@code NAME=value} lines, such as systemd's EnvironmentFile or Docker's {@code --env-file}. */
final class VariableFile {
    private static final Pattern ASSIGNMENT = Pattern.compile("(?s)(?:export\\s++)?([A-Za-z_]\\w*+)\\s*+=(.*)");
    private static final Pattern QUOTED = Pattern.compile("(?s)([\"'])(.*)\\1");

    private final Located variables = new Located(JsonNodeFactory.instance.objectNode(), 1, new LinkedHashMap<>());
    private int firstStrayLine;
    private boolean isRegular = true;

    private VariableFile() {}

    /** Whether the first line that says anything sets a variable. No YAML object starts like that. */
    static boolean isAhead(String start) {
        return SavedText.firstStatement(start)
                .filter(ASSIGNMENT.asMatchPredicate())
                .isPresent();
    }

    static VariableFile read(BufferedReader text) throws IOException {
        String content = ManifestStream.plainText(text, "a file of variables");
        VariableFile file = new VariableFile();
        List<String> lines = content.lines().map(String::strip).toList();
        int offset = 0;
        for (int next = 0; next < lines.size(); ) {
            int first = next + 1;
            int start = content.indexOf(lines.get(next), offset);
            offset = start + lines.get(next).length();
            StringBuilder line = new StringBuilder(lines.get(next++));
            if (SavedText.isBlankOrComment(line.toString())) {
                continue;
            }
            while (next < lines.size() && lines.get(next - 1).endsWith("\\")) {
                offset = content.indexOf(lines.get(next), offset)
                        + lines.get(next).length();
                line.replace(line.length() - 1, line.length(), lines.get(next++));
            }
            file.add(line.toString(), first, start, next == first);
        }
        return file;
    }

    private void add(String line, int number, int start, boolean isOneLine) {
        Matcher assignment = ASSIGNMENT.matcher(line);
        if (!assignment.matches()) {
            firstStrayLine = firstStrayLine == 0 ? number : firstStrayLine;
            return;
        }
        String written = assignment.group(2).strip();
        Matcher quoted = QUOTED.matcher(written);
        String text = !quoted.matches()
                ? written
                : quoted.group(1).equals("'")
                        ? quoted.group(2)
                        : quoted.group(2).replace("\\\"", "\"");
        TextNode value = TextNode.valueOf(text);
        String name = assignment.group(1);
        Span.Style style = !quoted.matches()
                ? Span.Style.PLAIN
                : quoted.group(1).equals("'") ? Span.Style.SINGLE_QUOTED : Span.Style.DOUBLE_QUOTED;
        Span span = new Span(start + line.length() - written.length(), start + line.length(), style, text);
        Span key = new Span(start + assignment.start(1), start + assignment.end(1), Span.Style.PLAIN, name);
        isRegular &= isOneLine && !variables.json().has(name);
        ((ObjectNode) variables.json()).set(name, value);
        variables.children().put(name, new Located(value, number, Map.of(), isOneLine ? span : span.irregular(), key));
    }

    /** The variables as an object. Of two with one name, the last counts. */
    Located variables() {
        Span span = new Span(0, 0, Span.Style.BLOCK, "");
        return new Located(variables.json(), 1, variables.children(), isRegular ? span : span.irregular(), Span.NONE);
    }

    /** The first line that sets no variable, or 0. */
    int firstStrayLine() {
        return firstStrayLine;
    }
}
