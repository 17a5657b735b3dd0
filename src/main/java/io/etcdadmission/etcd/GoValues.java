package io.etcdadmission.etcd;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads text as Go's flag package does. Each parser answers empty where Go reports an error. */
public final class GoValues {
    private static final Set<String> TRUE = Set.of("1", "t", "T", "true", "True", "TRUE");
    private static final Set<String> FALSE = Set.of("0", "f", "F", "false", "False", "FALSE");
    private static final Pattern MAGNITUDE =
            Pattern.compile("0[xX]([\\p{XDigit}_]+)|0[bB]([01_]+)|0[oO]?([0-7_]+)|(0|[1-9][\\d_]*)");
    private static final Pattern DECIMAL = Pattern.compile("[+-]?\\d+");
    private static final List<Integer> RADIX_OF_GROUP = List.of(16, 2, 8, 10);
    private static final Pattern DURATION_TERM = Pattern.compile("(\\d++\\.?+\\d*+|\\.\\d++)([^\\d.]++)");
    private static final Map<String, Duration> UNITS = Map.of(
            "ns", Duration.ofNanos(1),
            "us", Duration.ofNanos(1000),
            "\u00b5s", Duration.ofNanos(1000),
            "\u03bcs", Duration.ofNanos(1000),
            "ms", Duration.ofMillis(1),
            "s", Duration.ofSeconds(1),
            "m", Duration.ofMinutes(1),
            "h", Duration.ofHours(1));
    // Parsing a long run of digits takes quadratic time.
    private static final int MAX_LENGTH = 1000;

    private GoValues() {}

    public static Optional<Boolean> parseBool(String text) {
        return TRUE.contains(text) || FALSE.contains(text) ? Optional.of(TRUE.contains(text)) : Optional.empty();
    }

    /**
     * Parses an unsigned number. It may have a base prefix, such as {@code 0x} or a lone {@code 0} for octal, and
     * underscores between digits.
     */
    public static Optional<BigInteger> parseUint(String text, int bits) {
        Matcher parts = MAGNITUDE.matcher(text);
        if (text.length() > MAX_LENGTH || !parts.matches() || text.endsWith("_") || text.contains("__")) {
            return Optional.empty();
        }
        int form = 0;
        while (parts.start(form + 1) < 0) {
            form++;
        }
        BigInteger number = new BigInteger(parts.group(form + 1).replace("_", ""), RADIX_OF_GROUP.get(form));
        return number.bitLength() <= bits ? Optional.of(number) : Optional.empty();
    }

    public static Optional<BigInteger> parseInt(String text) {
        return parseUint(unsigned(text), Long.SIZE)
                .map(magnitude -> text.startsWith("-") ? magnitude.negate() : magnitude)
                .filter(number -> number.bitLength() < Long.SIZE);
    }

    /** Go's Atoi, to which a leading zero means nothing. */
    static Optional<BigInteger> parseDecimal(String text) {
        return text.length() <= MAX_LENGTH && DECIMAL.matcher(text).matches()
                ? Optional.of(new BigInteger(text)).filter(number -> number.bitLength() < Long.SIZE)
                : Optional.empty();
    }

    public static Optional<Duration> parseDuration(String text) {
        String terms = unsigned(text);
        if (terms.equals("0")) {
            return Optional.of(Duration.ZERO);
        }
        if (terms.isEmpty() || terms.length() > MAX_LENGTH) {
            return Optional.empty();
        }
        BigInteger nanos = BigInteger.ZERO;
        Matcher term = DURATION_TERM.matcher(terms);
        for (int at = 0; at < terms.length(); at = term.end()) {
            Duration unit = term.region(at, terms.length()).lookingAt() ? UNITS.get(term.group(2)) : null;
            if (unit == null) {
                return Optional.empty();
            }
            nanos = nanos.add(new BigDecimal(term.group(1))
                    .multiply(BigDecimal.valueOf(unit.toNanos()))
                    .toBigInteger());
        }
        nanos = text.startsWith("-") ? nanos.negate() : nanos;
        return nanos.bitLength() < Long.SIZE ? Optional.of(Duration.ofNanos(nanos.longValue())) : Optional.empty();
    }

    /** Go's TrimSpace, which unlike {@link String#strip} also takes a no-break space. */
    public static String trim(String text) {
        int start = 0;
        int end = text.length();
        while (start < end && isSpace(text.charAt(start))) {
            start++;
        }
        while (start < end && isSpace(text.charAt(end - 1))) {
            end--;
        }
        return text.substring(start, end);
    }

    /** Go's Split at commas, one entry at a time, as a value may hold a million of them. */
    static Stream<String> entries(String list) {
        return Stream.iterate(0, start -> start <= list.length(), start -> endOfEntry(list, start) + 1)
                .map(start -> list.substring(start, endOfEntry(list, start)));
    }

    private static int endOfEntry(String list, int start) {
        int comma = list.indexOf(',', start);
        return comma < 0 ? list.length() : comma;
    }

    private static boolean isSpace(char character) {
        return Character.isSpaceChar(character) || (character >= '\t' && character <= '\r') || character == 0x85;
    }

    private static String unsigned(String text) {
        return text.startsWith("-") || text.startsWith("+") ? text.substring(1) : text;
    }
}
