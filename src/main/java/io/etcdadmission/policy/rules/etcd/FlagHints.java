package io.etcdadmission.policy.rules.etcd;

import static io.etcdadmission.text.UserText.quoted;

import io.etcdadmission.etcd.Configuration;
import io.etcdadmission.etcd.Flag;
import io.etcdadmission.etcd.FlagTable;
import io.etcdadmission.etcd.FlagType;
import io.etcdadmission.etcd.GoValues;
import io.etcdadmission.etcd.Release;
import io.etcdadmission.etcd.Setting;
import io.etcdadmission.etcd.Startup;
import io.etcdadmission.text.Spelling;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What to write in place of a flag or variable that etcd does not have. */
final class FlagHints {
    private static final String EXPERIMENTAL = "experimental-";
    private static final String GATES = "feature-gates";
    private static final Pattern FLAG_AND_VALUE = Pattern.compile("-*([\\w.-]{1,64})(?:\\s+|:\\s*)(\\S.*)");

    private FlagHints() {}

    static String forUnknown(Setting setting, Configuration configuration) {
        String name = setting.flagName();
        FlagTable table = configuration.table();
        Optional<String> replacement = successor(name, table).or(() -> predecessor(name, table));
        if (replacement.isPresent()) {
            return toReplace(setting, replacement.get(), configuration);
        }
        List<Release> releases = FlagTable.rows().stream()
                .filter(flag -> flag.name().equals(name))
                .flatMap(flag -> flag.since().stream())
                .toList();
        if (table.named(name).isEmpty() && !releases.isEmpty()) {
            Release running = configuration.release();
            return releases.stream()
                    .filter(first -> running.isBefore(first))
                    .findFirst()
                    .map(first -> "remove it until the members run " + first + " or later")
                    .orElse("remove it, as etcd has dropped it");
        }
        return nearest(name, table)
                .map(flag -> toRename(setting, flag, configuration))
                .orElse("remove it, or see etcd --help");
    }

    /** The replacement is a name, a name with its value, or a feature gate. */
    private static String toReplace(Setting setting, String replacement, Configuration configuration) {
        boolean isOff = GoValues.parseBool(setting.text()).equals(Optional.of(false));
        if (replacement.startsWith(GATES + "=")) {
            return toGate(setting, replacement.substring(GATES.length() + 1), isOff, configuration);
        }
        if (setting.flagName().equals("log-package-levels")) {
            return "remove it, as etcd now has only log-level, which sets one level for everything";
        }
        if (replacement.contains("=")) {
            // A successor with a value replaces the old flag only when the old flag is on.
            String[] sides = replacement.split("=", 2);
            String ifOn = configuration.has(sides[0])
                    ? "remove it, and set " + sides[0] + " to " + sides[1]
                    : "write " + spelled(replacement, setting);
            return isOff ? "remove it" : ifOn;
        }
        return toRename(setting, replacement, configuration);
    }

    private static String toGate(Setting setting, String gate, boolean isOff, Configuration configuration) {
        // etcd refuses this gate without LeaseCheckpoint, and refuses LeaseCheckpoint beside its own old flag.
        boolean needsPartner = gate.equals("LeaseCheckpointPersist") && !isOff;
        String entry = (needsPartner ? "LeaseCheckpoint=true," : "") + gate + "=" + !isOff;
        String partner = needsPartner ? ", and drop experimental-enable-lease-checkpoint" : "";
        return configuration
                        .setting(GATES)
                        .map(list -> "remove it, and add " + entry + " to " + list.name())
                        .orElse("write " + spelled(GATES + "=" + entry, setting) + ", in one list with any other gates")
                + partner;
    }

    private static String toRename(Setting setting, String name, Configuration configuration) {
        String advice = "write " + spelled(name, setting);
        return alreadySet(name, configuration)
                .orElseGet(() -> configuration
                        .table()
                        .named(name)
                        .filter(flag -> setting.isLiteral() && !setting.isEmpty())
                        .flatMap(flag -> Startup.checkValue(configuration, flag, setting.text()))
                        .map(objection -> advice + " with another value, as that flag " + objection.problem())
                        .orElse(advice));
    }

    private static Optional<String> alreadySet(String flag, Configuration configuration) {
        return configuration.setting(flag).map(other -> "remove it, as " + other.name() + " is already set");
    }

    private static String spelled(String flagAndValue, Setting like) {
        return like.isVariable() ? variableFor(flagAndValue) : flagAndValue;
    }

    /** Returns the advice for an argument whose name no flag could have. */
    static String forMalformed(Setting argument, FlagTable table) {
        String name = argument.name();
        Matcher joined = FLAG_AND_VALUE.matcher(name);
        if (joined.matches()) {
            return (" " + joined.group(2)).contains(" --")
                    ? "give each flag an entry of its own, as name=value"
                    : "write " + quoted(joined.group(1) + "=" + joined.group(2));
        }
        if (name.contains("$(")) {
            return "write the flag's name, and put $(VAR) in its value";
        }
        String undressed = name.startsWith(Flag.VARIABLE_PREFIX) ? Flag.nameOf(name) : name.replaceFirst("^\\W+", "");
        return nearest(undressed, table)
                .map(flag -> "write " + flag)
                .orElse("write each flag as one entry, name=value");
    }

    private static Optional<String> successor(String name, FlagTable table) {
        return FlagTable.rows().stream()
                .filter(flag -> flag.name().equals(name)
                        && table.named(flag.successorName()).isPresent())
                .map(Flag::successor)
                .findFirst();
    }

    private static Optional<String> predecessor(String name, FlagTable table) {
        return table.flags().stream()
                .filter(flag -> flag.successor().equals(name))
                .map(Flag::name)
                .findFirst();
    }

    private static Optional<String> nearest(String name, FlagTable table) {
        List<String> names = table.flags().stream()
                .filter(flag -> flag.type() != FlagType.IGNORED)
                .map(Flag::name)
                .toList();
        return Spelling.nearest(name, names).or(() -> Spelling.nearest(EXPERIMENTAL + name, names));
    }

    private static String variableFor(String flagAndValue) {
        String[] parts = flagAndValue.split("=", 2);
        return Flag.variableOf(parts[0]) + (parts.length > 1 ? " with the value " + parts[1] : "");
    }
}
