package io.etcdadmission.policy.rules;

import static io.etcdadmission.text.UserText.quoted;

import io.etcdadmission.etcd.Configuration;
import io.etcdadmission.etcd.Flag;
import io.etcdadmission.etcd.FlagTable;
import io.etcdadmission.etcd.FlagType;
import io.etcdadmission.etcd.GoValues;
import io.etcdadmission.etcd.Release;
import io.etcdadmission.etcd.Setting;
import io.etcdadmission.text.Spelling;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What to write in place of a flag or variable that etcd does not have. */
final class FlagHints {
    private static final String EXPERIMENTAL = "experimental-";
    private static final Pattern FLAG_AND_VALUE = Pattern.compile("-*([\\w.-]{1,64})(?:\\s+|:\\s*)(\\S.*)");

    private FlagHints() {}

    static String forUnknown(Setting setting, Configuration configuration) {
        String name = setting.flagName();
        FlagTable table = configuration.table();
        UnaryOperator<String> spelled = flag -> setting.isVariable() ? variableFor(flag) : flag;
        Optional<String> replacement = successor(name, table).or(() -> predecessor(name, table));
        if (replacement.isPresent()) {
            boolean isOff = GoValues.parseBool(setting.text()).equals(Optional.of(false));
            if (replacement.get().startsWith("feature-gates=")) {
                return "write " + spelled.apply(replacement.get() + "=" + !isOff)
                        + ", in one list with any other gates";
            }
            // Such a successor stands for the old flag when that is on.
            return isOff && replacement.get().contains("=") ? "remove it" : "write " + spelled.apply(replacement.get());
        }
        List<Release> releases = FlagTable.rows().stream()
                .filter(flag -> flag.name().equals(name))
                .flatMap(flag -> flag.since().stream())
                .toList();
        if (table.named(name).isEmpty() && !releases.isEmpty()) {
            Release running = configuration.release();
            return releases.stream()
                    .filter(first -> running.isBefore(first.minor(), first.patch()))
                    .findFirst()
                    .map(first -> "remove it until the members run " + first + " or later")
                    .orElse("remove it, as etcd has dropped it");
        }
        return nearest(name, table).map(flag -> "write " + spelled.apply(flag)).orElse("remove it, or see etcd --help");
    }

    /** For a name that no flag could have. */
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
