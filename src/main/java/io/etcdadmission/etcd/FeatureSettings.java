package io.etcdadmission.etcd;

import static io.etcdadmission.etcd.Flag.EXPERIMENTAL;

import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** What etcd refuses among the flags of its optional features taken together. */
final class FeatureSettings {

    private static final String CHECKPOINT = EXPERIMENTAL + "enable-lease-checkpoint";
    private static final String PERSIST = CHECKPOINT + "-persist";
    private static final List<String> LEASE_FLAGS = List.of(FeatureGates.FLAG, CHECKPOINT, PERSIST);
    private static final String TRACING = "enable-distributed-tracing";

    private static final String SAMPLING_RATE = "distributed-tracing-sampling-rate";
    private static final String V2 = "enable-v2";
    private static final String V2_STAGE = "v2-deprecation";
    private static final String V2_KEPT = "not-yet";
    private static final BigInteger MILLION = BigInteger.valueOf(1_000_000);

    private FeatureSettings() {}

    static void check(Configuration configuration, Consumer<ConfigError> report) {
        configuration
                .effective()
                .forEach(setting -> configuration
                        .table()
                        .setBy(setting)
                        .filter(flag -> flag.name().startsWith(EXPERIMENTAL) && isAlsoSetAnew(configuration, flag))
                        .ifPresent(flag -> report.accept(ConfigError.toCombination(
                                setting,
                                "cannot be set beside " + flag.successor() + ", which replaces it",
                                Advice.toRemove(setting, Advice.Safety.GUESS, ""),
                                flag.successorName()))));
        checkLeaseCheckpoints(configuration).ifPresent(report);
        if (configuration.isSetTo(configuration.spellingOf(TRACING), true)) {
            checkSamplingRate(configuration).ifPresent(report);
        }
        if (configuration.isSetTo(V2, true)
                && !configuration.text(V2_STAGE, V2_KEPT).orElse(V2_KEPT).equals(V2_KEPT)) {
            configuration
                    .error(V2, "needs " + V2_STAGE + "=" + V2_KEPT, "remove one of the two", V2_STAGE)
                    .ifPresent(report);
        }
    }

    private static boolean isAlsoSetAnew(Configuration configuration, Flag flag) {
        if (flag.successorName().equals(FeatureGates.FLAG)) {
            // etcd searches the text of all gates that are set, and one gate's name starts with another's.
            String gate = flag.successor().substring(FeatureGates.FLAG.length() + 1);
            return FeatureGates.setBy(configuration).keySet().stream().anyMatch(name -> name.contains(gate));
        }
        if (flag.successor().equals("warning-unary-request-duration")) {
            // For this pair alone, etcd takes a zero for "not set".
            return Stream.of(flag.name(), flag.successor())
                    .allMatch(name -> configuration
                            .text(name, "0")
                            .flatMap(GoValues::parseDuration)
                            .filter(span -> !span.isZero())
                            .isPresent());
        }
        return configuration.has(flag.successor());
    }

    private static Optional<ConfigError> checkLeaseCheckpoints(Configuration configuration) {
        if (!configuration.isAnyWritten(LEASE_FLAGS)) {
            return Optional.empty();
        }
        boolean persistsByGate = FeatureGates.setBy(configuration).getOrDefault("LeaseCheckpointPersist", false);
        boolean checkpoints =
                configuration.mayBeOn(CHECKPOINT) || FeatureGates.mayEnable("LeaseCheckpoint", configuration);
        if (!checkpoints && (persistsByGate || configuration.isSetTo(PERSIST, true))) {
            return configuration.error(
                    persistsByGate ? FeatureGates.FLAG : PERSIST,
                    "persists lease checkpoints, which are off",
                    persistsByGate ? "set the gate LeaseCheckpoint to true" : "set " + CHECKPOINT + " to true",
                    CHECKPOINT);
        }
        // etcd warns about checkpoints that are not persisted, through a zap logger that it never created.
        if (configuration.isSetTo(CHECKPOINT, true)
                && configuration.table().named(PERSIST).isPresent()
                && !configuration.mayBeOn(PERSIST)
                && configuration.release().isBefore(3, 5, 0)
                && LogSettings.usesLogger(configuration, "capnslog")) {
            return configuration.error(
                    CHECKPOINT,
                    "crashes this release's default logger",
                    setting -> Advice.guess("add logger=zap", Change.setting(configuration, "logger", "zap", setting)),
                    "logger");
        }
        return Optional.empty();
    }

    private static Optional<ConfigError> checkSamplingRate(Configuration configuration) {
        String flag = configuration.spellingOf(SAMPLING_RATE);
        return configuration
                .number(flag, 0)
                .filter(rate -> rate.signum() < 0 || rate.compareTo(MILLION) > 0)
                .flatMap(rate -> configuration.setting(flag))
                .map(setting -> ConfigError.toValue(
                        setting, "takes samples per million", setting.text(), "use 0 to " + MILLION));
    }
}
