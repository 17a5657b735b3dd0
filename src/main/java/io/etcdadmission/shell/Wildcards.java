package io.etcdadmission.shell;

import static java.util.Objects.requireNonNullElse;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A shell's pattern, as {@code case} and the trimming of variables use it. RE2 matches it in linear time. */
record Wildcards(Pattern pattern, Budget budget) {
    private static final int LONGEST = 1024;
    private static final Pattern ELEMENT =
            Pattern.compile("(?s)\\\\(.)|\\[(!?)(]?(?:\\[:[a-z]+:]|\\\\.|[^]\\\\])*)]|.");

    /** Returns empty if it is not known what the pattern matches. A backslash quotes the character after it. */
    static Optional<Wildcards> of(Text pattern, Budget budget) {
        // Shells differ on a set that starts with a caret.
        if (!pattern.isKnown()
                || pattern.length() > LONGEST
                || pattern.toString().contains("[^")) {
            return Optional.empty();
        }
        budget.charge(16L * pattern.length());
        StringBuilder regex = new StringBuilder();
        for (var element = ELEMENT.matcher(pattern.toString()); element.find(); ) {
            if (element.group(3) != null) {
                regex.append(element.group(2).isEmpty() ? "[" : "[^")
                        .append(element.group(3).replaceAll("\\\\(\\w)", "$1"))
                        .append(']');
            } else {
                regex.append(
                        switch (element.group()) {
                            case "*" -> ".*";
                            case "?" -> ".";
                            default -> Pattern.quote(requireNonNullElse(element.group(1), element.group()));
                        });
            }
        }
        try {
            return Optional.of(new Wildcards(Pattern.compile(regex.toString(), Pattern.DOTALL), budget));
        } catch (PatternSyntaxException e) {
            return Optional.empty();
        }
    }

    static Text quoted(Text text) {
        return Text.of(text.toString().replaceAll("[\\\\*?\\[\\]!^-]", "\\\\$0"));
    }

    boolean matches(String text) {
        budget.charge((long) text.length() * pattern.programSize() / 8 + 8);
        return pattern.matcher(text).matches();
    }

    /** Removes a start for {@code #} or an end for {@code %}. That is the longest if the operator is doubled. */
    Text trimmed(Text value, String operator) {
        String text = value.toString();
        for (int step = 0; step <= text.length(); step++) {
            int length = operator.length() == 2 ? text.length() - step : step;
            if (operator.startsWith("#") && matches(text.substring(0, length))) {
                return value.from(length);
            }
            if (operator.startsWith("%") && matches(text.substring(text.length() - length))) {
                return value.part(0, text.length() - length);
            }
        }
        return value;
    }

    /** Replaces the first match or every one, each at its longest. */
    Text replaced(Text value, Text replacement, boolean replacesAll) {
        List<Text> parts = new ArrayList<>();
        int copied = 0;
        for (var match = Pattern.compile(pattern.pattern(), Pattern.DOTALL | Pattern.LONGEST_MATCH)
                        .matcher(value.toString());
                (replacesAll || parts.isEmpty()) && match.find(); ) {
            budget.charge((long) value.length() + replacement.length());
            if (match.start() == match.end()) {
                return Text.UNKNOWN;
            }
            parts.addAll(List.of(value.part(copied, match.start()), replacement));
            copied = match.end();
        }
        parts.add(value.from(copied));
        return Text.join(parts, "");
    }
}
