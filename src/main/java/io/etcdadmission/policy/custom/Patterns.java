package io.etcdadmission.policy.custom;

import com.google.common.collect.MapMaker;
import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.cel.common.exceptions.CelInvalidArgumentException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;

/** The regular expressions of {@code matches}. CEL's own function would compile its pattern again on each call. */
final class Patterns {

    /** RE2/J has no limit of its own. It writes out every counted repeat, until the memory runs out. */
    static final int MOST_PARTS = 20_000;

    private static final Pattern PART = Pattern.compile(
            String.join(
                    "|",
                    "(?P<nothing>\\(\\?[a-zA-Z-]*\\)|\\\\Q\\\\E|[*+?])",
                    "(?P<open>\\((?:\\?[a-zA-Z-]*:|\\?P?<\\w+>)?)",
                    "(?P<close>\\))",
                    "\\{(?:\\d+,)?(?P<count>\\d{1,4}),?\\}",
                    "\\\\Q(?P<quoted>.*?)(?:\\\\E|$)",
                    "\\\\[pPx]\\{[^}]*\\}",
                    "\\[\\^?\\]?(?:\\[:\\^?[a-z]+:\\]|\\\\.|[^\\]\\\\])*\\]",
                    "\\\\?."),
            Pattern.DOTALL);

    // RE2/J never finishes folding the case of these few Cyrillic letters, alone or within a range.
    private static final Pattern IGNORES_CASE = Pattern.compile("\\(\\?[a-zA-Z]*i");
    private static final Pattern PAST_THE_FOLDING_TABLES = Pattern.compile(
            "[\\x{1c80}-\\x{1c88}]|-[\\x{1000}-\\x{10ffff}]|(?i:\\\\x\\{0*1c8[0-8]\\}|-\\\\x\\{0*[1-9a-f][0-9a-f]{3})");

    /** A pattern stays here for as long as an expression holds it. */
    private static final Map<String, Pattern> COMPILED =
            new MapMaker().weakValues().makeMap();

    private Patterns() {}

    /** Compiles a pattern, or throws {@link PatternSyntaxException}. Ask {@link #isTooLarge} first. */
    static Pattern compile(String pattern) {
        if (IGNORES_CASE.matcher(pattern).find()
                && PAST_THE_FOLDING_TABLES.matcher(pattern).find()) {
            throw new PatternSyntaxException(
                    "a pattern that ignores case cannot have U+1C80 to U+1C88, or a range that ends above U+0FFF");
        }
        return COMPILED.computeIfAbsent(pattern, Pattern::compile);
    }

    static boolean matches(String text, String pattern) {
        try {
            return compile(pattern).matcher(text).find();
        } catch (StackOverflowError e) {
            // RE2/J recurses through each run of optional parts.
            throw new CelInvalidArgumentException("the pattern has too many optional parts in a row");
        }
    }

    /** Counts the characters, classes and groups as they are once each counted repeat has been written out. */
    static boolean isTooLarge(String pattern) {
        Deque<Integer> groupStarts = new ArrayDeque<>();
        int size = 0;
        int latest = 0;
        for (Matcher part = PART.matcher(pattern); size <= MOST_PARTS && part.find(); ) {
            if (part.group("open") != null) {
                groupStarts.push(size++);
            } else if (part.group("close") != null && !groupStarts.isEmpty()) {
                latest = size - groupStarts.pop();
            } else if (part.group("count") != null) {
                int copies = Math.max(1, Integer.parseInt(part.group("count")));
                size += latest * (copies - 1);
                latest *= copies;
            } else if (part.group("nothing") == null) {
                size += part.group("quoted") == null ? 1 : part.group("quoted").length();
                latest = 1;
            }
        }
        return size > MOST_PARTS;
    }
}
