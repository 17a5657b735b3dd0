package io.etcdadmission.forms.compose;

import static java.util.Objects.requireNonNullElse;

import io.etcdadmission.shell.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Fills in variables as Compose does. Whoever runs Compose may set any variable, so one that the project gives neither
 * a value nor a default is unknown.
 */
final class Interpolation {
    private static final Pattern REFERENCE =
            Pattern.compile("\\$(?:\\$|([A-Za-z_]\\w*+)|\\{([A-Za-z_]\\w*+)(?:}|(:?)([-+?])))");
    // Swarm fills these in for each task.
    private static final Pattern OF_SWARM = Pattern.compile("\\{\\{[^{}]{0,200}+}}");
    private static final int MOST_FILLED_IN = 1 << 20;
    private static final int DEEPEST = 20;

    private int filledIn;

    Text of(Text text, Function<String, Optional<Text>> variables) {
        return of(text, variables, 0).replaced(OF_SWARM, found -> Text.UNKNOWN);
    }

    private Text of(Text text, Function<String, Optional<Text>> variables, int depth) {
        List<Text> parts = new ArrayList<>();
        int copied = 0;
        for (Matcher found = REFERENCE.matcher(text.toString()); found.find(copied); ) {
            parts.add(text.part(copied, found.start()));
            copied = found.end();
            if (found.group().equals("$$")) {
                parts.add(text.part(found.start(), found.start() + 1));
                continue;
            }
            Optional<Text> value = variables.apply(requireNonNullElse(found.group(1), found.group(2)));
            if (found.group(4) != null) {
                int end = closingBrace(text.toString(), copied);
                if (end < 0 || depth == DEEPEST) {
                    return Text.UNKNOWN;
                }
                Text other = of(text.part(copied, end), variables, depth + 1);
                copied = end + 1;
                Optional<Text> set = value.filter(known -> found.group(3).isEmpty() || !known.isEmpty());
                value = switch (found.group(4)) {
                    case "-" -> set.or(() -> Optional.of(other));
                    case "+" ->
                        Optional.of(set.isEmpty() ? Text.EMPTY : set.get().hasUnknownPart() ? Text.UNKNOWN : other);
                    default -> set;
                };
            }
            filledIn = Math.min(filledIn + value.map(Text::length).orElse(0), MOST_FILLED_IN);
            parts.add(value.filter(any -> filledIn < MOST_FILLED_IN).orElse(Text.UNKNOWN));
        }
        parts.add(text.from(copied));
        return Text.join(parts, "");
    }

    private static int closingBrace(String text, int from) {
        int open = 1;
        for (int i = from; i < text.length(); i++) {
            open += text.charAt(i) == '{' ? 1 : text.charAt(i) == '}' ? -1 : 0;
            if (open == 0) {
                return i;
            }
        }
        return -1;
    }
}
