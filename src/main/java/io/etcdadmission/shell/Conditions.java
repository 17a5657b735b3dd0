package io.etcdadmission.shell;

import io.etcdadmission.shell.Syntax.Word;
import java.util.List;
import java.util.stream.Stream;

/** Answers {@code test}, {@code [ ]} and {@code [[ ]]}. */
record Conditions(Host host, State state) {
    private static final List<String> ON_NUMBERS = List.of("-eq", "-ne", "-lt", "-le", "-gt", "-ge");

    Truth test(List<Text> operands) {
        List<String> words = operands.stream().map(Text::toString).toList();
        if (words.size() == 3 && (words.get(1).matches("==?|!=") || ON_NUMBERS.contains(words.get(1)))) {
            return compare(operands.get(0), words.get(1), operands.get(2));
        }
        for (String joiner : List.of("-o", "-a")) {
            int at = words.indexOf(joiner);
            if (at > 0 && at < words.size() - 1) {
                // Without quotes, an unknown operand may be missing, which makes the whole test an error.
                if (words.size() > 16
                        || words.contains("(")
                        || operands.stream().anyMatch(Text::hasUnknownPart)) {
                    return Truth.UNKNOWN;
                }
                Truth left = test(operands.subList(0, at));
                Truth right = test(operands.subList(at + 1, words.size()));
                return left == Truth.UNKNOWN || right == Truth.UNKNOWN
                        ? Truth.UNKNOWN
                        : joiner.equals("-o") ? left.or(right) : left.and(right);
            }
        }
        if (words.size() > 1 && words.size() <= 4 && words.get(0).equals("!")) {
            return test(operands.subList(1, words.size())).negated();
        }
        return switch (words.size()) {
            case 0 -> Truth.NO;
            case 1 -> isNotEmpty(operands.get(0));
            case 2 -> unary(words.get(0), operands.get(1));
            default -> Truth.UNKNOWN;
        };
    }

    /** One comparison in double brackets, which a shell other than bash may lack. */
    Truth comparison(List<Word> words, Expander expander) {
        String operator = words.size() < 2 ? "" : words.get(words.size() - 2).plain();
        if (!state.has(State.Trait.IS_BASH) || words.isEmpty() || words.size() > 3) {
            return Truth.UNKNOWN;
        }
        if (words.size() < 3) {
            return unary(words.size() == 1 ? "-n" : operator, expander.text(words.get(words.size() - 1)));
        }
        if (ON_NUMBERS.contains(operator)) {
            return compare(expander.number(words.get(0)), operator, expander.number(words.get(2)));
        }
        Truth matches = operator.matches("==?|!=")
                ? matches(expander.text(words.get(0)), words.get(2), expander)
                : Truth.UNKNOWN;
        return operator.equals("!=") ? matches.negated() : matches;
    }

    static Truth matches(Text subject, Word pattern, Expander expander) {
        if (pattern.plain().equals("*")) {
            return Truth.YES;
        }
        return expander.pattern(pattern)
                .filter(any -> subject.isKnown())
                .map(wildcards -> Truth.of(wildcards.matches(subject.toString())))
                .orElse(Truth.UNKNOWN);
    }

    private Truth unary(String operator, Text operand) {
        return switch (operator) {
            case "-n" -> isNotEmpty(operand);
            case "-z" -> isNotEmpty(operand).negated();
            case "-e", "-d", "-f" -> host.exists(operand.toString(), operator.charAt(1));
            default -> Truth.UNKNOWN;
        };
    }

    private static Truth isNotEmpty(Text text) {
        return text.isWhollyUnknown() ? Truth.UNKNOWN : Truth.of(!text.isEmpty());
    }

    private Truth compare(Text left, String operator, Text right) {
        // To dash, == is an error.
        if (!left.isKnown()
                || !right.isKnown()
                || (operator.equals("==") && !state.has(State.Trait.IS_BASH) && left.equals(right))) {
            return Truth.UNKNOWN;
        }
        if (!ON_NUMBERS.contains(operator)) {
            return Truth.of(left.equals(right) != operator.equals("!="));
        }
        if (!Stream.of(left, right).allMatch(number -> number.toString().matches("-?\\d{1,18}"))) {
            return Truth.UNKNOWN;
        }
        int order = Long.compare(Long.parseLong(left.toString()), Long.parseLong(right.toString()));
        return Truth.of(
                switch (operator) {
                    case "-eq" -> order == 0;
                    case "-ne" -> order != 0;
                    case "-lt" -> order < 0;
                    case "-le" -> order <= 0;
                    case "-gt" -> order > 0;
                    default -> order >= 0;
                });
    }
}
