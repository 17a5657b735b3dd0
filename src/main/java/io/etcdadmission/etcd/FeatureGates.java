package io.etcdadmission.etcd;

import static java.util.stream.Collectors.joining;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The value of {@code feature-gates}: names with booleans, between commas. */
final class FeatureGates {
    static final String FLAG = "feature-gates";

    // Every other gate is alpha.
    private static final Set<String> BETA = Set.of("TxnModeWriteWithSharedBuffer", "FastLeaseKeepAlive");

    private FeatureGates() {}

    static Optional<ConfigError> check(Setting setting, Flag flag) {
        return GoValues.entries(setting.text())
                .filter(entry -> !entry.isEmpty())
                .flatMap(entry -> checkEntry(setting, flag, entry).stream())
                .findFirst();
    }

    /** The gates that a list sets, by name or through {@code AllAlpha} and {@code AllBeta}. */
    static Map<String, Boolean> setBy(Configuration configuration) {
        List<String> known =
                configuration.table().named(FLAG).map(Flag::choices).orElse(List.of());
        Map<String, Boolean> gates = new HashMap<>();
        GoValues.entries(configuration.text(FLAG, "").orElse(""))
                .filter(entry -> known.contains(nameOf(entry)))
                .forEach(entry -> stateOf(entry).ifPresent(state -> gates.put(nameOf(entry), state)));
        for (String gate : known) {
            Boolean ofItsStage = gates.get(BETA.contains(gate) ? "AllBeta" : "AllAlpha");
            if (ofItsStage != null && !gate.startsWith("All")) {
                gates.putIfAbsent(gate, ofItsStage);
            }
        }
        return gates;
    }

    /** Whether the configuration may enable a gate that is off by default. */
    static boolean mayEnable(String gate, Configuration configuration) {
        return configuration.text(FLAG, "").isEmpty() || setBy(configuration).getOrDefault(gate, false);
    }

    private static Optional<ConfigError> checkEntry(Setting setting, Flag flag, String entry) {
        if (stateOf(entry).isEmpty()) {
            return Optional.of(
                    ConfigError.toValue(setting, "takes Name=true or Name=false", entry, "write each gate that way"));
        }
        if (!flag.choices().contains(nameOf(entry))) {
            String fix = "use one of "
                    + flag.choices().stream()
                            .filter(gate -> !gate.startsWith("All"))
                            .collect(joining(", "));
            return Optional.of(ConfigError.toChoice(setting, "takes this release's gates", nameOf(entry), fix));
        }
        return Optional.empty();
    }

    private static String nameOf(String entry) {
        return GoValues.trim(entry.split("=", 2)[0]);
    }

    private static Optional<Boolean> stateOf(String entry) {
        int equals = entry.indexOf('=');
        return equals < 0 ? Optional.empty() : GoValues.parseBool(GoValues.trim(entry.substring(equals + 1)));
    }
}
