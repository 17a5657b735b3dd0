package io.etcdadmission.forms.compose;

import io.etcdadmission.shell.Text;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Reads {@code .env} or an {@code env_file} as Compose does. */
final class DotEnv {
    private static final Pattern START =
            Pattern.compile("[ \\t]*+(?:export[ \\t]++)?([\\w.\\[\\]-]++)[ \\t]*+(?:([=:])[ \\t]*+|(?=\\n|\\z))");
    private static final Pattern IN_DOUBLE_QUOTES = Pattern.compile("\\\\[nrt$\"\\\\]");
    private static final Pattern IN_SINGLE_QUOTES = Pattern.compile("\\\\'");

    private DotEnv() {}

    /**
     * Passes on each name with its value.
     *
     * @param filling fills in the variables of a value
     */
    static void read(Text file, UnaryOperator<Text> filling, BiConsumer<Text, Text> reader) {
        String text = file.toString();
        Matcher start = START.matcher(text);
        for (int next = 0; next < text.length(); next = lineEnd(text, next) + 1) {
            if (!start.region(next, text.length()).lookingAt()) {
                continue;
            }
            Text name = file.part(start.start(1), start.end(1));
            next = start.end();
            if (start.group(2) == null) {
                reader.accept(name, filling.apply(Text.of("${" + name + "}")));
            } else if (text.startsWith("\"", next) || text.startsWith("'", next)) {
                int end = closingQuote(text, next);
                Text value = file.part(next + 1, end);
                reader.accept(
                        name,
                        text.charAt(next) == '"'
                                ? filling.apply(value.replaced(IN_DOUBLE_QUOTES, DotEnv::unescaped))
                                : value.replaced(IN_SINGLE_QUOTES, found -> Text.of("'")));
                next = end;
            } else {
                String value = StringUtils.substringBefore(text.substring(next, lineEnd(text, next)), " #");
                reader.accept(
                        name,
                        filling.apply(file.part(next, next + value.length()).stripped()));
            }
        }
    }

    private static Text unescaped(MatchResult escape) {
        String character = escape.group().substring(1);
        return Text.of(character.equals("$") ? "$$" : StringUtils.replaceChars(character, "nrt", "\n\r\t"));
    }

    private static int lineEnd(String text, int from) {
        int found = text.indexOf('\n', from);
        return found < 0 ? text.length() : found;
    }

    private static int closingQuote(String text, int start) {
        int next = start + 1;
        while (next < text.length() && text.charAt(next) != text.charAt(start)) {
            next += text.charAt(next) == '\\' ? 2 : 1;
        }
        return Math.min(next, text.length());
    }
}
