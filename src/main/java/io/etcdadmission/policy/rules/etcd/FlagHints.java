package io.etcdadmission.policy.rules.etcd;

import static io.etcdadmission.text.UserText.quoted;
import static java.util.stream.Collectors.joining;

import io.etcdadmission.etcd.Advice;
import io.etcdadmission.etcd.Advice.Safety;
import io.etcdadmission.etcd.Change;
import io.etcdadmission.etcd.ConfigKeys;
import io.etcdadmission.etcd.Configuration;
import io.etcdadmission.etcd.Flag;
import io.etcdadmission.etcd.FlagTable;
import io.etcdadmission.etcd.FlagType;
import io.etcdadmission.etcd.GoValues;
import io.etcdadmission.etcd.Release;
import io.etcdadmission.etcd.RemovedFlag;
import io.etcdadmission.etcd.Setting;
import io.etcdadmission.etcd.Startup;
import io.etcdadmission.text.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What to write in place of a flag or variable that etcd does not have. */
final class FlagHints {
    private static final String EXPERIMENTAL = "experimental-";
    private static final String GATES = "feature-gates";
    private static final String OLD_CHECKPOINT = "experimental-enable-lease-checkpoint";
    private static final Pattern FLAG_AND_VALUE = Pattern.compile("-*([\\w.-]{1,64})(?:\\s+|:\\s*)(\\S.*)");

    private FlagHints() {}

    static Advice forUnknown(Setting setting, Configuration configuration) {
        String name = ConfigKeys.flagOf(setting.flagName());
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
                    .map(first ->
                            Advice.toRemove(setting, Safety.GUESS, " until the members run " + first + " or later"))
                    .or(() -> RemovedFlag.adviceOn(setting))
                    .orElseGet(() -> Advice.toRemove(setting, Safety.GUESS, ", as etcd has dropped it"));
        }
        return nearest(name, table)
                .map(flag -> toRename(setting, flag, configuration).asGuess())
                .orElse(Advice.of("remove it, or see etcd --help"));
    }

    /** The replacement is a name, a name with its value, or a feature gate. */
    private static Advice toReplace(Setting setting, String replacement, Configuration configuration) {
        if (setting.flagName().equals("log-package-levels")) {
            return Advice.toRemove(
                    setting, Safety.FORCED, ", as etcd now has only log-level, which sets one level for everything");
        }
        if (!replacement.contains("=")) {
            return toRename(setting, replacement, configuration);
        }
        // What replaces the old flag depends on whether that is on.
        Optional<Boolean> isOn =
                setting.isEmpty() && !setting.isVariable() ? Optional.of(true) : GoValues.parseBool(setting.text());
        String[] sides = replacement.split("=", 2);
        Advice advice = sides[0].equals(GATES)
                ? toGate(setting, sides[1], isOn.orElse(true), configuration)
                : isOn.orElse(true)
                        ? toSetting(setting, sides[0], sides[1], configuration)
                        : Advice.toRemove(setting, Safety.SAFE, "");
        return isOn.isPresent() ? advice : Advice.of(advice.sentence());
    }

    private static Advice toSetting(Setting old, String flag, String text, Configuration configuration) {
        Setting other = configuration.setting(flag).filter(Setting::isFromUser).orElse(null);
        if (other != null && old.source() != Setting.Source.ARGUMENT) {
            // etcd ignores an unknown variable or key, so the other setting is the one in effect.
            return Advice.toRemove(old, Safety.SAFE, ", as " + other.name() + " is already set");
        }
        return configuration.has(flag)
                ? Advice.safe(
                        "remove it, and set " + flag + " to " + text,
                        Change.setting(configuration, flag, text, old),
                        new Change.Removal(old))
                : Advice.safe("write " + spelled(flag + "=" + text, old), Change.replacement(old, flag, text));
    }

    private static Advice toGate(Setting setting, String gate, boolean isOn, Configuration configuration) {
        // etcd refuses this gate without LeaseCheckpoint, and refuses LeaseCheckpoint beside its own old flag.
        boolean needsPartner = gate.equals("LeaseCheckpointPersist") && isOn;
        String entry = (needsPartner ? "LeaseCheckpoint=true," : "") + gate + "=" + isOn;
        Setting list = configuration.setting(GATES).orElse(null);
        String listed = list == null ? "" : list.text();
        List<String> missing = Stream.of(entry.split(",", -1))
                .filter(one -> !List.of(listed.split(",", -1)).contains(one))
                .toList();
        String merged = Stream.concat(Stream.of(listed), missing.stream())
                .filter(part -> !part.isEmpty())
                .collect(joining(","));
        List<Change> changes = new ArrayList<>();
        if (list != null && list.isFromUser()) {
            changes.addAll(List.of(Change.value(list, merged), new Change.Removal(setting)));
        } else {
            // A user's list replaces the launcher's, and so has to repeat it.
            changes.add(missing.isEmpty() ? new Change.Removal(setting) : Change.replacement(setting, GATES, merged));
        }
        configuration
                .setting(OLD_CHECKPOINT)
                .filter(any -> needsPartner)
                .ifPresent(old -> changes.add(new Change.Removal(old)));
        boolean overrules = missing.stream().anyMatch(one -> listed.contains(one.substring(0, one.indexOf('=') + 1)));
        return new Advice(
                (list == null
                                ? "write " + spelled(GATES + "=" + entry, setting)
                                        + ", in one list with any other gates"
                                : "remove it, and add " + entry + " to " + list.name())
                        + (needsPartner ? ", and drop " + OLD_CHECKPOINT : ""),
                overrules ? Safety.GUESS : Safety.SAFE,
                changes);
    }

    private static Advice toRename(Setting setting, String flag, Configuration configuration) {
        Setting other = configuration.setting(flag).orElse(null);
        if (other != null) {
            return Advice.toRemove(
                    setting,
                    other.text().equals(setting.text()) ? Safety.SAFE : Safety.GUESS,
                    ", as " + other.name() + " is already set");
        }
        if (setting.source() == Setting.Source.KEY) {
            return ConfigKeys.of(configuration.release())
                    .keyFor(flag)
                    .map(key -> key.contains(".")
                            ? Advice.of(toNest(key))
                            : Advice.safe("write " + key, Change.name(setting, key)))
                    .orElse(Advice.of("remove it, as only a flag can set that"));
        }
        String sentence = "write " + spelled(flag, setting) + effectOf(flag);
        return configuration
                .table()
                .named(flag)
                .filter(any -> setting.isLiteral() && !setting.isEmpty())
                .flatMap(known -> Startup.checkValue(configuration, known, setting.text()))
                .map(error -> Advice.safe(
                        sentence + " with another value, as that flag " + error.problem(), Change.name(setting, flag)))
                .orElseGet(() -> Advice.safe(sentence, Change.name(setting, flag)));
    }

    /** The advice for a key that belongs in a section of the configuration file. */
    static String toNest(String key) {
        return "set it as " + key.replaceFirst("(.*)\\.(.*)", "$2 in the section $1") + effectOf(key);
    }

    /** Once etcd has a CA to trust, it refuses every caller without a certificate. */
    private static String effectOf(String setting) {
        return setting.endsWith("trusted-ca-file")
                ? ", after which " + (setting.startsWith("peer-") ? "peers" : "clients")
                        + " will need certificates from that CA"
                : "";
    }

    private static String spelled(String flagAndValue, Setting like) {
        return like.isVariable() ? variableFor(flagAndValue) : flagAndValue;
    }

    /** Returns the advice for an argument whose name no flag could have. */
    static Advice forMalformed(Setting argument, FlagTable table) {
        String name = argument.name();
        Matcher joined = FLAG_AND_VALUE.matcher(name);
        if (joined.matches()) {
            if ((" " + joined.group(2)).contains(" --")) {
                return Advice.of("give each flag an entry of its own, as name=value");
            }
            // An equals sign in the value has cut the entry in two.
            String text = joined.group(2) + (argument.written().isEmpty() ? "" : "=" + argument.written());
            return Advice.safe(
                    "write " + quoted(joined.group(1) + "=" + text),
                    Change.replacement(argument, joined.group(1), text));
        }
        if (name.contains("$(")) {
            return Advice.of("write the flag's name, and put $(VAR) in its value");
        }
        String undressed = name.startsWith(Flag.VARIABLE_PREFIX) ? Flag.nameOf(name) : name.replaceFirst("^\\W+", "");
        return nearest(undressed, table)
                .map(flag -> Advice.safeIf(flag.equals(undressed), "write " + flag, Change.name(argument, flag)))
                .orElse(Advice.of("write each flag as one entry, name=value"));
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
