package io.etcdadmission.etcd;

import java.util.Optional;
import java.util.function.Consumer;

/** Settings that etcd accepts, but that do nothing, or the opposite of what they say. */
public final class IneffectiveSettings {
    private static final String TRACING = "enable-distributed-tracing";

    private IneffectiveSettings() {}

    public static void find(Configuration configuration, Consumer<ConfigError> report) {
        for (Setting setting : configuration.written()) {
            configuration
                    .table()
                    .setBy(setting)
                    .flatMap(flag -> checkAlone(configuration, setting, flag))
                    .ifPresent(report);
        }
        Compaction.findIneffective(configuration, report);
        ConfigEntries.findIneffective(configuration, report);
        CertificateChecks.findIneffective(configuration, report);
        GoRuntime.findIneffective(configuration, report);
    }

    private static Optional<ConfigError> checkAlone(Configuration configuration, Setting setting, Flag flag) {
        if (flag.type() == FlagType.IGNORED) {
            return Optional.of(ConfigError.toCombination(
                    setting, "is obsolete, and etcd ignores it", Advice.toRemove(setting, Advice.Safety.SAFE, "")));
        }
        if (flag.name().equals("metrics")
                && setting.isLiteral()
                && !setting.text().matches("|basic|extensive")) {
            return Optional.of(
                    ConfigError.toValue(setting, "knows only basic and extensive", setting.text(), "use one of those"));
        }
        return missingSwitch(configuration, flag.name())
                .map(needed -> ConfigError.toCombination(setting, "has no effect without " + needed, "remove it"));
    }

    /** Names the setting that must be on for etcd to read this flag, if that setting is off. */
    private static Optional<String> missingSwitch(Configuration configuration, String flag) {
        String prefix = flag.startsWith(Flag.EXPERIMENTAL) ? Flag.EXPERIMENTAL : "";
        if (flag.startsWith(prefix + "distributed-tracing-")) {
            return unless(configuration.mayBeOn(configuration.spellingOf(TRACING)), prefix + TRACING);
        }
        if (flag.equals(prefix + "compact-hash-check-time")) {
            String old = Flag.EXPERIMENTAL + "compact-hash-check-enabled";
            return unless(
                    configuration.mayBeOn(old) || FeatureGates.mayEnable("CompactHashCheck", configuration),
                    prefix.isEmpty() ? "the feature gate CompactHashCheck" : old);
        }
        if (flag.equals(LogSettings.ROTATION_SETTINGS)) {
            return unless(configuration.mayBeOn(LogSettings.ROTATION), LogSettings.ROTATION);
        }
        if (flag.startsWith("discovery-") && !InitialCluster.DISCOVERY_FLAGS.contains(flag)) {
            return unless(
                    configuration.isAnyWritten(InitialCluster.DISCOVERY_FLAGS) || !configuration.isComplete(),
                    "a discovery service");
        }
        return Optional.empty();
    }

    private static Optional<String> unless(boolean isOn, String needed) {
        return isOn ? Optional.empty() : Optional.of(needed);
    }
}
