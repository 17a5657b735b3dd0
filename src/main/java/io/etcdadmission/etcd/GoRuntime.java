package io.etcdadmission.etcd;

import static java.util.Objects.requireNonNullElse;

import java.math.BigInteger;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The variables that Go's runtime reads before etcd's own code runs. */
public final class GoRuntime {
    private static final String MEMORY_LIMIT = "GOMEMLIMIT";
    private static final String COLLECTION = "GOGC";
    private static final String THREADS = "GOMAXPROCS";

    private static final Pattern BYTE_COUNT = Pattern.compile("(?:-0++|0*(\\d{1,19}))(?:([KMGT])iB|B)?");
    private static final Pattern PERCENT = Pattern.compile("off|-?\\d{1,9}");
    private static final Pattern COUNT = Pattern.compile("0*+[1-9]\\d{0,8}");
    // An idle etcd 3.5.16 holds 7 MiB.
    private static final BigInteger IDLE_BYTES = BigInteger.valueOf(7L << 20);

    private GoRuntime() {}

    public static boolean reads(String variable) {
        return variable.equals(MEMORY_LIMIT) || variable.equals(COLLECTION) || variable.equals(THREADS);
    }

    /** Reports the values that make Go's runtime abort. */
    static void check(Configuration configuration, Consumer<ConfigError> report) {
        configuration
                .goVariable(MEMORY_LIMIT)
                .filter(limit -> hasMemoryLimit(configuration.release()) && isMalformed(limit))
                .ifPresent(limit -> report.accept(ConfigError.toValue(
                        limit, "takes a whole number with B, KiB, MiB, GiB or TiB", limit.text(), respelled(limit))));
    }

    /** Reports the values that Go's runtime ignores, or reads in a way that nobody intends. */
    static void findIneffective(Configuration configuration, Consumer<ConfigError> report) {
        configuration.goVariable(MEMORY_LIMIT).ifPresent(limit -> {
            if (!hasMemoryLimit(configuration.release())) {
                String problem =
                        "is ignored by etcd's own builds of " + configuration.release() + ", whose Go is too old";
                report.accept(ConfigError.toCombination(limit, problem, "remove it"));
            } else if (bytes(limit.text())
                    .filter(bytes -> bytes.compareTo(IDLE_BYTES) < 0)
                    .isPresent()) {
                report.accept(ConfigError.toCombination(
                        limit,
                        "is less than an idle etcd needs, so it would collect garbage without pause",
                        "write a size with its unit, such as 900MiB"));
            }
        });
        configuration
                .goVariable(COLLECTION)
                .filter(percent -> !PERCENT.matcher(percent.text()).matches())
                .ifPresent(percent -> report.accept(ConfigError.toValue(
                        percent,
                        "is ignored unless it is a whole number or off",
                        percent.text(),
                        "write one such as 100")));
        configuration
                .goVariable(THREADS)
                .filter(count -> !COUNT.matcher(count.text()).matches())
                .ifPresent(count -> report.accept(ConfigError.toValue(
                        count, "is ignored unless it is a whole number above 0", count.text(), "write one such as 2")));
    }

    // The variable came with Go 1.19, which etcd's own builds use from 3.4.25 and 3.5.8.
    private static boolean hasMemoryLimit(Release release) {
        return release.minor() == 4 ? !release.isBefore(3, 4, 25) : !release.isBefore(3, 5, 8);
    }

    private static boolean isMalformed(Setting limit) {
        return !limit.text().equals("off") && bytes(limit.text()).isEmpty();
    }

    private static Optional<BigInteger> bytes(String text) {
        Matcher parts = BYTE_COUNT.matcher(text);
        if (!parts.matches()) {
            return Optional.empty();
        }
        int shift = parts.group(2) == null ? 0 : 10 * ("KMGT".indexOf(parts.group(2)) + 1);
        return Optional.of(new BigInteger(requireNonNullElse(parts.group(1), "0")).shiftLeft(shift))
                .filter(bytes -> bytes.bitLength() < Long.SIZE);
    }

    private static Advice respelled(Setting limit) {
        return Stream.concat(Stream.of(limit.text() + "B"), ValueSuggestions.bytes(limit.text()))
                .filter(candidate ->
                        !candidate.startsWith("00") && bytes(candidate).isPresent())
                .findFirst()
                .map(candidate -> Advice.safeIf(
                        ValueSuggestions.arePlainBytes(limit.text()),
                        "write " + candidate,
                        Change.value(limit, candidate)))
                .orElse(Advice.of("write one such as 900MiB"));
    }
}
