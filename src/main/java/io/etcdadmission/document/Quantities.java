package io.etcdadmission.document;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.api.model.Quantity;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.CharUtils;
import org.jspecify.annotations.Nullable;

/** Reads a resource quantity as Kubernetes does. fabric8's parser differs: it takes {@code 1e1.5}, for one. */
public final class Quantities {
    private static final Pattern QUANTITY = Pattern.compile(" *(?<number>[+-]?(?<whole>\\d*)(?:\\.(?<fraction>\\d*))?)"
            + "(?:(?<binary>[KMGTPE])i|(?<decimal>[numkMGTPE])|[eE](?<exponent>[+-]?\\d{1,9}))? *");

    private static final Pattern USUAL = Pattern.compile("(?:0|[1-9]\\d{0,14})(?:\\.\\d{1,2})?(?:[KMGT]i|[mkMGT])?");
    private static final BigDecimal KIBI = BigDecimal.valueOf(1024);
    // Parsing a long run of digits takes quadratic time.
    private static final int MAX_LENGTH = 1000;
    private static final int EVERYDAY_DIGITS = 6;
    private static final int NANO_SCALE = 9;
    private static final int MILLI_SCALE = 3;
    private static final BigDecimal LARGEST_BINARY = BigDecimal.valueOf(Long.MAX_VALUE);

    private Quantities() {}

    /** The amount, such that equal amounts are {@code equals}; empty when Kubernetes could not decode it. */
    public static Optional<BigDecimal> parse(JsonNode value) {
        return parse(value.isTextual() || value.isNumber() ? value.asText() : "");
    }

    /**
     * Returns a key that is equal for quantities that Kubernetes writes back alike, such as {@code 1Gi} and
     * {@code 1024Mi}, but not {@code 1073741824}. Kubernetes keeps some unusual spellings as they are, so those equal
     * only themselves.
     */
    public static Object spelling(JsonNode value) {
        String text = value.asText().strip();
        if (!USUAL.matcher(text).matches()) {
            return text;
        }
        BigDecimal amount = parse(text).orElseThrow();
        return List.of(
                amount,
                text.endsWith("i")
                        && amount.signum() != 0
                        && amount.remainder(KIBI).signum() == 0);
    }

    static boolean isQuantity(JsonNode value) {
        return parse(value).isPresent();
    }

    /** A quantity of the model, as a Pod or a claim holds it: rounded up to a thousandth. */
    public static BigDecimal amountOf(Quantity quantity) {
        BigDecimal amount = roundedUp(parse(quantity.getAmount()).orElseThrow(), MILLI_SCALE);
        return quantity.getAmount().contains("i") ? amount.min(LARGEST_BINARY) : amount;
    }

    public static Optional<BigDecimal> parse(String text) {
        BigDecimal everyday = parseEveryday(text);
        return everyday == null ? parseAny(text) : Optional.of(everyday);
    }

    /** Nearly all are like 500m or 1.5Gi, and a regular expression would be a tenth of the work of a review. */
    private static @Nullable BigDecimal parseEveryday(String text) {
        long digits = 0;
        int end = 0;
        int point = -1;
        for (; end < Math.min(text.length(), EVERYDAY_DIGITS); end++) {
            char next = text.charAt(end);
            if (CharUtils.isAsciiNumeric(next)) {
                digits = 10 * digits + (next - '0');
            } else if (next == '.' && point < 0 && end > 0) {
                point = end;
            } else {
                break;
            }
        }
        int scale = point < 0 ? 0 : end - point - 1;
        BigDecimal amount = end == 0
                ? null
                : switch (text.substring(end)) {
                    case "" -> BigDecimal.valueOf(digits, scale);
                    case "m" -> BigDecimal.valueOf(digits, scale + MILLI_SCALE);
                    case "Mi" -> BigDecimal.valueOf(digits << 20, scale);
                    case "Gi" -> BigDecimal.valueOf(digits << 30, scale);
                    default -> null;
                };
        return amount == null ? null : amount.stripTrailingZeros();
    }

    static Optional<BigDecimal> parseAny(String text) {
        Matcher parts = QUANTITY.matcher(text);
        if (text.length() > MAX_LENGTH || text.isBlank() || !parts.matches()) {
            return Optional.empty();
        }
        int powerOfTwo = parts.group("binary") == null ? 0 : 10 * ("KMGTPE".indexOf(parts.group("binary")) + 1);
        int powerOfTen = powerOfTen(parts);
        if (parts.group("whole").isEmpty() && parts.end("fraction") == parts.start("fraction")) {
            // Go reads a bare suffix as zero, but only where its int64 arithmetic reaches.
            return powerOfTwo < 50 && powerOfTen >= -NANO_SCALE ? Optional.of(BigDecimal.ZERO) : Optional.empty();
        }
        BigDecimal amount = new BigDecimal(parts.group("number"))
                .multiply(BigDecimal.valueOf(1L << powerOfTwo))
                .scaleByPowerOfTen(powerOfTen);
        return Optional.of(roundedUp(amount, NANO_SCALE).stripTrailingZeros());
    }

    private static int powerOfTen(Matcher parts) {
        if (parts.group("decimal") != null) {
            return 3 * ("num kMGTPE".indexOf(parts.group("decimal")) - 3);
        }
        return parts.group("exponent") == null ? 0 : Integer.parseInt(parts.group("exponent"));
    }

    private static BigDecimal roundedUp(BigDecimal amount, int scale) {
        if (amount.scale() <= scale) {
            return amount;
        }
        // setScale would build a power of ten as large as the exponent.
        boolean belowOneStep = amount.scale() - amount.precision() >= scale;
        return belowOneStep ? BigDecimal.valueOf(amount.signum(), scale) : amount.setScale(scale, RoundingMode.UP);
    }
}
