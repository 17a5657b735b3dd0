package io.etcdadmission.text;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** Makes what a user wrote safe for a message or a log line: one line, nothing invisible, no secret, bounded length. */
public final class UserText {
    private static final int MAX_CHARACTERS = 120;

    // GitHub Actions obeys what follows this, anywhere in a line of a job's output.
    private static final String LOG_COMMAND = "##[";

    private UserText() {}

    /** Returns the text in double quotes, escaped as a JSON string would be. */
    public static String quoted(String text) {
        return quotedName(Secrets.masked(text));
    }

    /** Like {@link #quoted}, for a name that only looks as if it held a secret, such as a user's from OpenID Connect. */
    public static String quotedName(String name) {
        return '"' + escaped(name, MAX_CHARACTERS, true) + '"' + cutNotice(name);
    }

    /** Returns the text escaped but without quotes, for use inside a field path or a sentence. */
    public static String plain(String text) {
        return plainName(Secrets.masked(text));
    }

    /** See {@link #quotedName}. */
    public static String plainName(String name) {
        return escaped(name, MAX_CHARACTERS, false) + cutNotice(name);
    }

    /** Escapes the text without shortening it, for a message that already contains a user's text. */
    public static String oneLine(String text) {
        return escaped(text, text.length(), false);
    }

    /** Joins texts that are already safe to print, as in "a, b and c". */
    public static String listed(List<String> parts) {
        int last = parts.size() - 1;
        return last < 1
                ? String.join("", parts)
                : String.join(", ", parts.subList(0, last)) + " and " + parts.get(last);
    }

    /** Quotes the text as one word of a command that the reader will paste into a shell. */
    public static String forShell(String word) {
        return word.matches("[\\w./:-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
    }

    /** A scalar as it was written. Containers are only named, as they can be large. */
    public static String describe(JsonNode value) {
        if (value.isContainerNode()) {
            return value.isArray() ? "a list" : "an object";
        }
        return value.isTextual() ? quoted(value.textValue()) : plain(value.asText());
    }

    private static String escaped(String text, int limit, boolean inQuotes) {
        if (text.length() <= limit && needsNoEscape(text)) {
            return text;
        }
        StringBuilder out = new StringBuilder();
        text.codePoints().limit(limit).forEach(character -> {
            switch (character) {
                case '\n' -> out.append("\\n");
                case '\r' -> out.append("\\r");
                case '\t' -> out.append("\\t");
                case '"', '\\' -> out.append(inQuotes ? "\\" : "").append((char) character);
                default -> appendVisibly(character, out);
            }
        });
        return out.toString().replace(LOG_COMMAND, "##\\u005b");
    }

    private static boolean needsNoEscape(String text) {
        return StringUtils.isAsciiPrintable(text)
                && !StringUtils.containsAny(text, '"', '\\')
                && !text.contains(LOG_COMMAND);
    }

    private static void appendVisibly(int character, StringBuilder out) {
        if (isVisible(character)) {
            out.appendCodePoint(character);
            return;
        }
        for (char unit : Character.toChars(character)) {
            out.append("\\u%04x".formatted((int) unit));
        }
    }

    private static boolean isVisible(int character) {
        return switch (Character.getType(character)) {
            case Character.CONTROL,
                    Character.FORMAT,
                    Character.SURROGATE,
                    Character.LINE_SEPARATOR,
                    Character.PARAGRAPH_SEPARATOR -> false;
            case Character.SPACE_SEPARATOR -> character == ' ';
            default -> true;
        };
    }

    private static String cutNotice(String text) {
        int length = text.codePointCount(0, text.length());
        return length > MAX_CHARACTERS ? "... (cut from " + length + " characters)" : "";
    }
}
