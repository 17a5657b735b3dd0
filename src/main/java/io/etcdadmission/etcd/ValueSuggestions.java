package io.etcdadmission.etcd;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What someone probably meant by a value that Go cannot parse. */
final class ValueSuggestions {
    private static final Pattern AMOUNT =
            Pattern.compile("(?i)\\+?(\\d{1,20}(?:\\.\\d{1,9})?(?:e\\+?\\d{1,2})?) ?(?:([kmgt])(i?))?b?");
    private static final Pattern MEGABYTES = Pattern.compile("(?i)(\\d{1,9}) ?([mg])i?b?");
    private static final Pattern GROUPED_DIGITS = Pattern.compile("\\d{1,3}(?:[, ]\\d{3}){1,6}");
    private static final Pattern SPAN = Pattern.compile(
            "(\\d{1,5}(?:\\.\\d{1,3})?) ?(ms|s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?|d|days?|w)");
    private static final Set<String> YES = Set.of("true", "yes", "y", "on", "enable", "enabled");
    private static final Set<String> NO = Set.of("false", "no", "n", "off", "disable", "disabled");

    // 8GB and 8g may count in either base, 1.000 may be a thousand, 1M of time may be a month, and 5m of bytes is
    // 0.005.
    private static final Pattern AMBIGUOUS_AMOUNT = Pattern.compile(".*(?:[kKmMgGtT][bB]|[mgt]|\\.\\d{3})");
    private static final Pattern AMBIGUOUS_MEGABYTES = Pattern.compile("(?i).*gb?");
    private static final Pattern AMBIGUOUS_SPAN = Pattern.compile(".*(?:\\d ?M|\\.\\d{3})");

    private ValueSuggestions() {}

    /** Whether the value can mean nothing but the candidate that was found for it. */
    static boolean isPlain(Flag flag, String value, String meant) {
        String text = unquoted(value);
        return switch (flag.type()) {
            case BOOL -> true;
            case INT, UINT, UINT32 ->
                !(flag.name().endsWith("-megabytes") ? AMBIGUOUS_MEGABYTES : AMBIGUOUS_AMOUNT)
                        .matcher(text)
                        .matches();
            case CHOICE, ANY_CASE_CHOICE, CHOICES -> text.equalsIgnoreCase(meant);
            default -> !AMBIGUOUS_SPAN.matcher(text).matches();
        };
    }

    static boolean arePlainBytes(String value) {
        return !AMBIGUOUS_AMOUNT.matcher(unquoted(value)).matches();
    }

    /** The count that a value such as {@code 5m} stands for, if its letter means million. */
    static Optional<String> millions(String value) {
        return Optional.of(unquoted(value))
                .filter(text -> text.matches(".*\\d ?[mM]"))
                .flatMap(text -> amount(text).findFirst());
    }

    /** Candidates, best first. The caller keeps the first that etcd accepts. */
    static Stream<String> of(Flag flag, String value, boolean retentionCountsRevisions) {
        String text = unquoted(value);
        String lower = text.toLowerCase(Locale.ROOT);
        return switch (flag.type()) {
            case BOOL -> YES.contains(lower) || NO.contains(lower) ? Stream.of("" + YES.contains(lower)) : Stream.of();
            case INT, UINT, UINT32 -> number(flag.name(), text);
            case MILLISECONDS -> inUnits(text, Duration.ofMillis(1));
            case SECONDS -> inUnits(text, Duration.ofSeconds(1));
            case DURATION, POSITIVE_DURATION -> span(lower);
            // Without a unit, a periodic retention is in hours. A capital M is more likely months than minutes.
            case RETENTION, SIGNED_RETENTION ->
                retentionCountsRevisions
                        ? count(text)
                        : text.endsWith("M") ? Stream.of() : Stream.concat(span(lower), digits(text));
            case CHOICE, ANY_CASE_CHOICE, CHOICES -> choice(flag, lower);
            default -> Stream.of();
        };
    }

    static Stream<String> bytes(String value) {
        return amount(unquoted(value));
    }

    // No shell is involved, so any quotes reach etcd as part of the value.
    private static String unquoted(String value) {
        return GoValues.trim(value).replace("\"", "").replace("'", "");
    }

    /** A flag's name tells what its number counts. */
    private static Stream<String> number(String flag, String text) {
        if (flag.endsWith("-megabytes")) {
            Matcher size = MEGABYTES.matcher(text);
            return size.matches()
                    ? Stream.of(
                            "" + Long.parseLong(size.group(1)) * (size.group(2).equalsIgnoreCase("g") ? 1024 : 1))
                    : digits(text);
        }
        return flag.endsWith("-bytes") ? amount(text) : count(text);
    }

    /** Reads a count. Only the suffix k is clear: 5m may mean minutes, and 5Mi is a size. */
    private static Stream<String> count(String text) {
        return text.matches(".*\\d ?[kK]") ? amount(text) : digits(text);
    }

    private static Stream<String> digits(String text) {
        return text.matches(".*\\d") ? amount(text) : Stream.of();
    }

    private static Stream<String> amount(String text) {
        Matcher parts = AMOUNT.matcher(GROUPED_DIGITS.matcher(text).matches() ? text.replaceAll("\\D", "") : text);
        if (!parts.matches()) {
            return Stream.of();
        }
        BigDecimal amount = new BigDecimal(parts.group(1));
        if (parts.group(2) != null) {
            int power = "kmgt".indexOf(parts.group(2).toLowerCase(Locale.ROOT)) + 1;
            amount = amount.multiply(
                    BigDecimal.valueOf(parts.group(3).isEmpty() ? 1000 : 1024).pow(power));
        }
        return Stream.of(amount.stripTrailingZeros().toPlainString());
    }

    private static Stream<String> inUnits(String text, Duration unit) {
        Stream<String> fromDuration = Stream.concat(Stream.of(text), span(text))
                .flatMap(span -> GoValues.parseDuration(span).stream())
                .filter(duration -> duration.toNanos() % unit.toNanos() == 0)
                .map(duration -> Long.toString(duration.dividedBy(unit)));
        return Stream.concat(fromDuration, digits(text));
    }

    private static Stream<String> span(String text) {
        Matcher parts = SPAN.matcher(text);
        if (!parts.matches()) {
            return Stream.of();
        }
        String unit = parts.group(2).equals("ms") ? "ms" : parts.group(2).substring(0, 1);
        int hours = Map.of("d", 24, "w", 7 * 24).getOrDefault(unit, 0);
        BigDecimal number = new BigDecimal(parts.group(1)).multiply(BigDecimal.valueOf(Math.max(hours, 1)));
        return Stream.of(number.stripTrailingZeros().toPlainString() + (hours > 0 ? "h" : unit));
    }

    /** The one choice that, ignoring case, starts the written text, or starts or ends with it. */
    private static Stream<String> choice(Flag flag, String written) {
        List<String> near = flag.choices().stream()
                .filter(choice -> {
                    String lower = choice.toLowerCase(Locale.ROOT);
                    return written.startsWith(lower)
                            || (written.length() > 2 && (lower.startsWith(written) || lower.endsWith(written)));
                })
                .toList();
        return near.size() == 1 ? near.stream() : Stream.of();
    }
}
