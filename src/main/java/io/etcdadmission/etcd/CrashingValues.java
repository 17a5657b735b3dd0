package io.etcdadmission.etcd;

import static io.etcdadmission.etcd.Compaction.MODE;
import static io.etcdadmission.etcd.Compaction.RETENTION;
import static io.etcdadmission.etcd.ResourceNeeds.QUOTA;

import java.math.BigInteger;
import java.time.Duration;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Values that parse, but that crash etcd once it computes with them. */
final class CrashingValues {
    private static final String SNAPSHOTS = "max-snapshots";

    // The compactor divides by a tenth of its period.
    private static final Duration SHORTEST_PERIOD = Duration.ofNanos(10);
    private static final int ADDRESS_BITS = 48;

    private CrashingValues() {}

    static void check(Configuration configuration, Consumer<ConfigError> report) {
        BiConsumer<String, String> crashes = (flag, fix) -> configuration
                .setting(flag)
                .ifPresent(setting -> report.accept(
                        ConfigError.toValue(setting, "needs a value that etcd can compute with", setting.text(), fix)));
        // etcd reads max-snapshots as a signed number. Since 3.6 it subtracts the number, which overflows harmlessly
        // for the lowest value.
        long snapshots =
                configuration.number(SNAPSHOTS, 0).orElse(BigInteger.ZERO).longValue();
        if (snapshots < 0
                && (snapshots != Long.MIN_VALUE || configuration.release().isBefore(3, 6, 0))) {
            crashes.accept(SNAPSHOTS, "use 0 for no limit");
        }
        // etcd maps the quota and a tenth more into memory, unless that sum overflows.
        long quota = configuration.number(QUOTA, 0).orElse(BigInteger.ZERO).longValue();
        if (quota > 0 && quota + quota / 10 >= 1L << ADDRESS_BITS) {
            crashes.accept(QUOTA, "use a size that fits the volume, such as 2147483648");
        }
        Duration period = configuration
                .text(RETENTION, "0")
                .flatMap(GoValues::parseDuration)
                .orElse(Duration.ZERO);
        if (!period.isZero()
                && period.abs().compareTo(SHORTEST_PERIOD) < 0
                && configuration.text(MODE, "periodic").equals(Optional.of("periodic"))) {
            crashes.accept(RETENTION, "use a period such as 30m");
        }
    }
}
