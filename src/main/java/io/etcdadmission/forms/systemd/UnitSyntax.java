package io.etcdadmission.forms.systemd;

import io.etcdadmission.shell.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;

/** Takes the text of a unit apart as systemd does. */
final class UnitSyntax {
    /** One {@code Key=value} line of the section {@code [Service]}. */
    record Directive(Text key, Text value) {}

    private static final Pattern ESCAPE =
            Pattern.compile("\\\\(?:([abfnrtvs\\\\\"'])|x(\\p{XDigit}{2})|([0-3][0-7]{2})|u(\\p{XDigit}{4}))");
    private static final String ESCAPED = "abfnrtvs\\\"'";
    private static final String UNESCAPED = "\u0007\b\f\n\r\t\u000b \\\"'";
    private static final Pattern SPECIFIER = Pattern.compile("%[%a-zA-Z0-9]");

    private UnitSyntax() {}

    static List<Directive> directivesIn(Text unit) {
        List<Directive> all = new ArrayList<>();
        String section = "";
        for (Text line : linesOf(unit)) {
            String text = line.toString();
            int equals = StringUtils.substringBefore(text, '=').length();
            if (text.startsWith("[")) {
                section = text;
            } else if (section.equals("[Service]") && (equals < text.length() || text.startsWith("--"))) {
                all.add(new Directive(
                        line.part(0, equals).stripped(),
                        line.from(Math.min(equals + 1, text.length())).stripped()));
            }
        }
        return all;
    }

    /** Joins continued lines. A comment may stand between them, but a space after the backslash ends the line. */
    private static List<Text> linesOf(Text unit) {
        List<Text> lines = new ArrayList<>();
        List<Text> parts = new ArrayList<>();
        for (Text line : unit.lines()) {
            String text = line.toString();
            if (Strings.CS.startsWithAny(text.strip(), "#", ";")) {
                continue;
            }
            boolean goesOn = (text.length() - StringUtils.stripEnd(text, "\\").length()) % 2 == 1;
            parts.add(goesOn ? line.part(0, text.length() - 1) : line);
            if (!goesOn) {
                lines.add(Text.join(parts, " ").stripped());
                parts.clear();
            }
        }
        lines.add(Text.join(parts, " ").stripped());
        return lines;
    }

    /** Splits a value into words, and fills in escapes and specifiers. Empty if a quote is not closed. */
    static Optional<List<Text>> wordsOf(Text value) {
        return split(value, true)
                .map(words -> words.stream().map(UnitSyntax::withSpecifiers).toList());
    }

    /** Without {@code unescapes}, a backslash only protects the character after it, as in the value of a variable. */
    static Optional<List<Text>> split(Text value, boolean unescapes) {
        String text = value.toString();
        List<Text> words = new ArrayList<>();
        List<Text> word = new ArrayList<>();
        Matcher escape = ESCAPE.matcher(text);
        char quote = 0;
        for (int next = 0; next < text.length(); ) {
            char character = text.charAt(next);
            int end = next + 1;
            if (character == '\\'
                    && unescapes
                    && escape.region(next, text.length()).lookingAt()) {
                word.add(Text.of(String.valueOf(unescaped(escape))));
                end = escape.end();
            } else if (character == '\\') {
                end = Math.min(text.length(), next + 2);
                word.add(value.part(unescapes ? next : next + 1, end));
            } else if (quote == 0 ? character == '"' || character == '\'' : character == quote) {
                quote = quote == 0 ? character : 0;
                word.add(Text.EMPTY);
            } else if (quote != 0 || !Character.isWhitespace(character)) {
                word.add(value.part(next, end));
            } else if (!word.isEmpty()) {
                words.add(Text.join(word, ""));
                word.clear();
            }
            next = end;
        }
        if (!word.isEmpty()) {
            words.add(Text.join(word, ""));
        }
        return quote == 0 || !unescapes ? Optional.of(words) : Optional.empty();
    }

    private static char unescaped(Matcher escape) {
        if (escape.group(1) != null) {
            return UNESCAPED.charAt(ESCAPED.indexOf(escape.group(1)));
        }
        return (char)
                (escape.group(3) != null
                        ? Integer.parseInt(escape.group(3), 8)
                        : Integer.parseInt(escape.group().substring(2), 16));
    }

    /** What a specifier such as {@code %H} stands for is known only on the machine. */
    private static Text withSpecifiers(Text word) {
        return word.replaced(SPECIFIER, found -> found.group().equals("%%") ? Text.of("%") : Text.UNKNOWN);
    }
}
