package io.etcdadmission.policy.rules;

import static io.etcdadmission.cluster.Launch.VOLUME;
import static io.etcdadmission.etcd.Folders.DATA_DIR;
import static io.etcdadmission.etcd.Folders.WAL_DIR;
import static io.etcdadmission.text.UserText.quoted;

import io.etcdadmission.cluster.FieldPath;
import io.etcdadmission.cluster.Fields;
import io.etcdadmission.cluster.Launch;
import io.etcdadmission.cluster.Template;
import io.etcdadmission.etcd.Configuration;
import io.etcdadmission.etcd.Folders;
import io.etcdadmission.etcd.Setting;
import io.etcdadmission.etcd.Url;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Scope;
import io.etcdadmission.policy.Severity;
import io.etcdadmission.policy.Write;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

final class DataDirRules {
    static final Rule FLAG_DATA_DIR = new Rule(
            "flag-data-dir",
            Severity.HARMFUL,
            Scope.STATE,
            "With a claim, a `data-dir` or `wal-dir` that is outside `/var/lib/etcd`, or that changes. Members would"
                    + " lose their data.",
            DataDirRules::dataDir);

    private DataDirRules() {}

    private static void dataDir(Write write, Consumer<Fault> report) {
        if (!write.object().spec().hasClaim()) {
            return;
        }
        Configuration after = FlagFaults.configuration(write);
        for (String flag : List.of(DATA_DIR, WAL_DIR)) {
            Setting setting = after.setting(flag).orElse(null);
            String folder = Folders.of(after, flag).orElse(null);
            if (folder == null) {
                continue;
            }
            if (setting != null && !isOnVolume(folder)) {
                report.accept(offTheVolume(write, setting, folder));
            } else if (setting != null && (folder.contains(Url.POD_ADDRESS) || folder.contains(Url.NODE_ADDRESS))) {
                report.accept(FlagFaults.at(
                        setting,
                        setting.name() + " depends on an address, so a new pod would not find its data",
                        "remove this setting"));
            } else if (setting != null
                    && flag.equals(WAL_DIR)
                    && Folders.of(after, DATA_DIR)
                            .filter(data -> folder.equals(data + "/member/snap"))
                            .isPresent()) {
                report.accept(FlagFaults.at(
                        setting,
                        setting.name() + " is the folder of the database, which etcd deletes to create its log",
                        "remove this setting"));
            } else if (mayMove(write)) {
                move(write, after, flag, folder).ifPresent(report);
            }
        }
    }

    private static Fault offTheVolume(Write write, Setting setting, String folder) {
        String flag = setting.flagName();
        Optional<String> storedFolder = Folders.of(FlagFaults.storedConfiguration(write), flag);
        boolean holdsData = write.hasRun() && storedFolder.equals(Optional.of(folder));
        return new Fault(
                Launch.fieldOf(setting),
                setting.isImplied()
                        ? setting.name() + " has no value, so it names no folder on the volume"
                        : quoted(setting.text())
                                + (folder.startsWith("/")
                                        ? " is outside the volume, so its data dies with the pod"
                                        : " is relative, so with some images it is outside the volume"),
                holdsData
                        ? "before any pod restarts, take a snapshot and restore it into a new cluster"
                        : storedFolder
                                .filter(stored -> isOnVolume(stored) && StoredAdvice.isOfStored(write))
                                .map(stored -> "keep " + quoted(stored))
                                .orElse("remove " + setting.name() + ", or use a folder under " + VOLUME),
                List.of(flag, folder));
    }

    /** No member ever served with such a log, so any that has data has it in the usual place. */
    private static boolean undoesFatalLog(Configuration before, Configuration after) {
        return Folders.logHoldsData(before) && !after.has(WAL_DIR);
    }

    /** Whether a field sets a folder on the volume, so that taking it away would move the members' data. */
    static boolean pinsData(Write write, FieldPath field) {
        Configuration configuration = FlagFaults.configuration(write);
        return write.stored().spec().hasClaim()
                && Stream.of(DATA_DIR, WAL_DIR)
                        .filter(flag -> !(flag.equals(WAL_DIR) && Folders.logHoldsData(configuration)))
                        .filter(flag -> Folders.of(configuration, flag)
                                .filter(DataDirRules::isOnVolume)
                                .isPresent())
                        .flatMap(flag -> configuration.setting(flag).stream())
                        .anyMatch(setting -> setting.source() != Setting.Source.OPERATOR
                                && Launch.fieldOf(setting).equals(field));
    }

    /** A folder that only the pod knows may be off the volume, and a change to it may move the data. */
    static void findUnknowable(Write write, Consumer<Fault> report) {
        if (!write.object().spec().hasClaim()) {
            return;
        }
        Configuration after = FlagFaults.configuration(write);
        Configuration before = mayMove(write) ? FlagFaults.storedConfiguration(write) : after;
        for (String flag : List.of(DATA_DIR, WAL_DIR)) {
            Optional<Setting> unknown = after.setting(flag).filter(DataDirRules::isUnknown);
            unknown.ifPresent(setting -> report.accept(FlagFaults.at(
                    setting,
                    setting.name()
                            + " has a value that only the pod knows, and the data is lost if it leaves the volume or changes",
                    "see that it stays the same folder under " + VOLUME)));
            before.setting(flag)
                    .filter(setting -> unknown.isEmpty() && isUnknown(setting))
                    .ifPresent(setting -> report.accept(new Fault(
                            setting.isVariable() ? Fields.ENV : Fields.EXTRA_ARGS,
                            flag + " had a value that only the pod knew, so this change may move the data",
                            "see that the members have their data where it now points")));
        }
    }

    private static boolean isUnknown(Setting setting) {
        return !setting.isLiteral() && !setting.isBlanked();
    }

    private static boolean mayMove(Write write) {
        Template before = write.stored().spec().template();
        Template after = write.object().spec().template();
        return !before.extraArgs().equals(after.extraArgs()) || !before.env().equals(after.env());
    }

    private static Optional<Fault> move(Write write, Configuration after, String flag, String folder) {
        Configuration before = FlagFaults.storedConfiguration(write);
        String stored = Folders.of(before, flag).orElse(null);
        if (stored == null || stored.equals(folder) || !write.stored().spec().hasClaim()) {
            return Optional.empty();
        }
        boolean isWrong = !isOnVolume(stored) || (flag.equals(WAL_DIR) && Folders.logHoldsData(before));
        // A wrong folder may be corrected until a member has put data there.
        if ((isWrong && !write.hasRun()) || (flag.equals(WAL_DIR) && undoesFatalLog(before, after))) {
            return Optional.empty();
        }
        Optional<Setting> written = after.setting(flag).filter(setting -> setting.source() != Setting.Source.OPERATOR);
        Optional<Setting> changed = written.or(() -> before.setting(flag));
        // Without a setting on either side, the log only follows data-dir.
        return changed.map(setting -> new Fault(
                written.map(Launch::fieldOf).orElse(setting.isVariable() ? Fields.ENV : Fields.EXTRA_ARGS),
                flag + " moves to " + quoted(folder) + ", where members would not find their data",
                "keep " + quoted(stored)));
    }

    private static boolean isOnVolume(String folder) {
        return Folders.isWithin(folder, VOLUME);
    }
}
