package io.etcdadmission.etcd;

import java.util.Optional;

/** The value of {@code feature-gates}: names with booleans, between commas. */
final class FeatureGates {
    static final String FLAG = "feature-gates";

    private FeatureGates() {}

    static Optional<Objection> check(Setting setting, Flag flag) {
        return GoValues.entries(setting.text())
                .filter(entry -> !entry.isEmpty())
                .flatMap(entry -> checkEntry(setting, flag, entry).stream())
                .findFirst();
    }

    /** What the list says of one gate, if anything. */
    static Optional<Boolean> stateOf(String gate, String list) {
        return GoValues.entries(list)
                .filter(entry -> nameOf(entry).equals(gate))
                .flatMap(entry -> stateOf(entry).stream())
                .reduce((earlier, later) -> later);
    }

    private static Optional<Objection> checkEntry(Setting setting, Flag flag, String entry) {
        if (stateOf(entry).isEmpty()) {
            return Optional.of(
                    Objection.toValue(setting, "takes Name=true or Name=false", entry, "write each gate that way"));
        }
        if (!flag.choices().contains(nameOf(entry))) {
            String fix = "use one of " + String.join(", ", flag.choices());
            return Optional.of(Objection.toChoice(setting, "takes this release's gates", nameOf(entry), fix));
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
