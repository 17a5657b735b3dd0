package io.etcdadmission.shell;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/** The few programs whose output follows from their arguments, and with which scripts build their lists of members. */
final class Utilities {
    private static final int LONGEST_SEQUENCE = 1000;

    private Utilities() {}

    /** Empty for any other program, and for arguments whose effect is not known. */
    static Optional<Text> outputOf(String name, List<Text> arguments, Host host) {
        List<String> words = arguments.stream().map(Text::toString).toList();
        return switch (name) {
            case "echo" -> echo(arguments);
            case "printf" -> arguments.isEmpty() ? Optional.empty() : printf(arguments);
            case "hostname" ->
                Optional.of(host.hostName())
                        .filter(own -> words.isEmpty()
                                || (words.equals(List.of("-s"))
                                        && !own.toString().contains(".")))
                        .map(Utilities::line);
            case "seq" -> sequence(words);
            case "expr" -> sum(words);
            default -> Optional.empty();
        };
    }

    private static Text line(Text text) {
        return text.plus(Text.of("\n"));
    }

    /** Shells differ on backslashes, and on every option but {@code -n}. */
    private static Optional<Text> echo(List<Text> arguments) {
        boolean endsLine = arguments.isEmpty() || !arguments.get(0).toString().equals("-n");
        Text text = Text.join(arguments.subList(endsLine ? 0 : 1, arguments.size()), " ");
        if (text.toString().contains("\\") || text.toString().matches("(?s)-[neE]+(?: .*)?")) {
            return Optional.of(Text.UNKNOWN);
        }
        return Optional.of(endsLine ? line(text) : text);
    }

    private static Optional<Text> printf(List<Text> arguments) {
        String[] between = arguments.get(0).toString().replace("\\n", "\n").split("%s", -1);
        String rest = String.join("", between);
        if (between.length != arguments.size()
                || StringUtils.containsAny(rest, '%', '\\', Text.ANY)
                || rest.startsWith("-")) {
            return Optional.of(Text.UNKNOWN);
        }
        Text printed = Text.of(between[0]);
        for (int i = 1; i < between.length; i++) {
            printed = printed.plus(arguments.get(i)).plus(Text.of(between[i]));
        }
        return Optional.of(printed);
    }

    private static boolean isNumber(String word) {
        return word.matches("-?(?:0|[1-9]\\d{0,8})");
    }

    private static Optional<Text> sequence(List<String> words) {
        boolean hasStepOfOne = words.size() == 1
                || words.size() == 2
                || (words.size() == 3 && words.get(1).equals("1"));
        if (!hasStepOfOne || !words.stream().allMatch(Utilities::isNumber)) {
            return Optional.empty();
        }
        int first = words.size() == 1 ? 1 : Integer.parseInt(words.get(0));
        int last = Integer.parseInt(words.get(words.size() - 1));
        return last - first > LONGEST_SEQUENCE
                ? Optional.empty()
                : Optional.of(Text.of(IntStream.rangeClosed(first, last)
                        .mapToObj(number -> number + "\n")
                        .collect(joining())));
    }

    private static Optional<Text> sum(List<String> words) {
        if (words.size() != 3 || !isNumber(words.get(0)) || !words.get(1).matches("[-+]") || !isNumber(words.get(2))) {
            return Optional.empty();
        }
        long right = Long.parseLong(words.get(2));
        return Optional.of(Text.of(Long.parseLong(words.get(0)) + (words.get(1).equals("+") ? right : -right) + "\n"));
    }
}
