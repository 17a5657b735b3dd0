package io.etcdadmission.policy.rules.etcd;

import static io.etcdadmission.etcd.Folders.DATA_DIR;
import static io.etcdadmission.etcd.Folders.WAL_DIR;
import static io.etcdadmission.policy.Check.onPlan;
import static io.etcdadmission.policy.Scope.STATE;
import static io.etcdadmission.policy.Severity.HARMFUL;
import static io.etcdadmission.text.UserText.quoted;

import io.etcdadmission.etcd.Configuration;
import io.etcdadmission.etcd.Folders;
import io.etcdadmission.etcd.Origin;
import io.etcdadmission.etcd.Setting;
import io.etcdadmission.etcd.Url;
import io.etcdadmission.etcd.plan.Members;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.PlanPart;
import io.etcdadmission.policy.PlannedWrite;
import io.etcdadmission.policy.Rule;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

public final class DataDirRules {
    public static final Rule FLAG_DATA_DIR = new Rule(
            "flag-data-dir",
            HARMFUL,
            STATE,
            onPlan(
                    (write, report) -> {
                        dataDir(write, report);
                        moveOnHost(write, report);
                    },
                    PlanPart.SETTINGS,
                    PlanPart.VOLUME,
                    PlanPart.MEMBERS));

    public static final Rule DATA_AT_RISK =
            new Rule("data-at-risk", HARMFUL, STATE, onPlan(DataDirRules::clearedByTheHost, PlanPart.VOLUME));

    private static final List<String> CLEARED = List.of("/tmp", "/var/tmp", "/run", "/var/run", "/dev/shm");
    private static final String NAME = "name";

    private DataDirRules() {}

    private static void clearedByTheHost(PlannedWrite write, Consumer<Fault> report) {
        write.plan()
                .volume()
                .onHost()
                .ifPresent(data -> CLEARED.stream()
                        .filter(folder -> Folders.isWithin(data.path(), folder))
                        .findFirst()
                        .ifPresent(folder -> report.accept(new Fault(
                                        data.field(),
                                        "the data is under " + folder
                                                + " on the host, which most systems clear at boot or after some days",
                                        (write.isOfStored() ? "stop one member at a time, and move its data to" : "use")
                                                + " a folder such as /var/lib/etcd",
                                        List.of(data.path()))
                                .doubting("the data may not be meant to last"))));
    }

    static void dataDir(PlannedWrite write, Consumer<Fault> report) {
        if (!write.plan().volume().isPresent()) {
            return;
        }
        Configuration after = write.configuration();
        for (String flag : List.of(DATA_DIR, WAL_DIR)) {
            Setting setting = after.setting(flag).filter(Setting::isFromUser).orElse(null);
            String folder = Folders.of(after, flag).orElse(null);
            if (folder == null) {
                continue;
            }
            if (setting != null && !write.plan().volume().holds(folder)) {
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
            } else if (!write.plan().invocation().isSameAs(write.stored().invocation())) {
                move(write, after, flag, folder).ifPresent(report);
            }
        }
    }

    /** A member's own file names folders of its host. */
    private static void moveOnHost(PlannedWrite write, Consumer<Fault> report) {
        if (!write.plan().members().equals(Members.ONE_OF_SOME)) {
            return;
        }
        Configuration before = write.storedConfiguration();
        Configuration after = write.configuration();
        for (String flag : List.of(DATA_DIR, WAL_DIR)) {
            String stored = onHost(before, flag)
                    .map(path -> write.stored().invocation().absolute(path).orElse(path))
                    .orElse(null);
            String folder = onHost(after, flag)
                    .map(path -> write.plan().invocation().absolute(path).orElse(path))
                    .orElse(null);
            // Without a setting on either side, the log only follows data-dir, and that only follows the name.
            List<String> causes = flag.equals(DATA_DIR) ? List.of(DATA_DIR, NAME) : List.of(WAL_DIR);
            Optional<Origin> field = causes.stream()
                    .flatMap(cause -> after
                            .setting(cause)
                            .map(Setting::origin)
                            .or(() -> before.setting(cause).map(write.plan().invocation()::listOf))
                            .stream())
                    .findFirst();
            if (stored != null
                    && folder != null
                    && !stored.equals(folder)
                    && (field.isPresent() || flag.equals(DATA_DIR))) {
                report.accept(new Fault(
                                field.orElse(write.plan().invocation().listOfArguments()),
                                flag + " moves to " + quoted(folder) + ", where the member would not find its data",
                                "keep " + flag + " at " + quoted(stored)
                                        + ", or stop the member, move its data and give this change an exception")
                        .doubting(doubtOnMove(write, stored, folder)));
            }
        }
    }

    private static String doubtOnMove(PlannedWrite write, String stored, String folder) {
        if (stored.startsWith("/") != folder.startsWith("/")) {
            return "a relative path may name the same folder";
        }
        return StartFailures.hasAny(write.resend())
                ? "etcd does not start with the stored settings"
                : write.plan().invocation().doubt();
    }

    /** Empty if the folder is not known. Without {@code data-dir}, etcd names a folder after the member. */
    private static Optional<String> onHost(Configuration configuration, String flag) {
        if (configuration.setting(flag).filter(setting -> !setting.isEmpty()).isPresent()) {
            return configuration
                    .text(flag, "")
                    .map(folder -> folder.startsWith("/")
                            ? Folders.cleaned(folder)
                            : folder.replaceAll("^(?:\\./+)++|(?<!/)/++$", ""));
        }
        return flag.equals(WAL_DIR)
                ? onHost(configuration, DATA_DIR).map(data -> data + "/member/wal")
                : configuration
                        .text(DATA_DIR, "")
                        .flatMap(unset -> configuration.text(NAME, "default"))
                        .map(name -> name + ".etcd");
    }

    private static Fault offTheVolume(PlannedWrite write, Setting setting, String folder) {
        String flag = setting.flagName();
        Optional<String> storedFolder = Folders.of(write.storedConfiguration(), flag);
        boolean holdsData = write.hasRun() && storedFolder.equals(Optional.of(folder));
        return new Fault(
                setting.origin(),
                setting.isImplied()
                        ? setting.name() + " has no value, so it names no folder on the volume"
                        : quoted(setting.text())
                                + (folder.startsWith("/")
                                        ? " is outside the volume, so its data is lost with the pod"
                                        : " is relative, so with some images it is outside the volume"),
                holdsData
                        ? "before any pod restarts, take a snapshot and restore it into a new cluster"
                        : storedFolder
                                .filter(stored -> write.plan().volume().holds(stored) && write.isOfStored())
                                .map(stored -> "keep " + quoted(stored))
                                .orElse("remove " + setting.name() + ", or use a folder under "
                                        + write.plan().volume().folder()),
                List.of(flag, folder));
    }

    /** Whether the flag repeats one of the launcher's variables. etcd then exits, so no member used that folder. */
    private static boolean neverCounted(String flag, Configuration before) {
        return before.variables().stream()
                .anyMatch(variable -> !variable.isFromUser()
                        && variable.flagName().equals(flag)
                        && before.shadowing(variable).isPresent());
    }

    /**
     * Whether the change removes a {@code wal-dir} that held the database. No member ever served with that setting, so
     * any member with data has its log in the default place.
     */
    private static boolean undoesFatalLog(Configuration before, Configuration after) {
        return Folders.logHoldsData(before) && !after.has(WAL_DIR);
    }

    /** Whether a field sets a folder on the volume, so that taking it away would move the members' data. */
    public static boolean pinsData(PlannedWrite write, Origin field) {
        Configuration configuration = write.configuration();
        return write.stored().volume().isPresent()
                && Stream.of(DATA_DIR, WAL_DIR)
                        .filter(flag -> !(flag.equals(WAL_DIR) && Folders.logHoldsData(configuration)))
                        .filter(flag -> Folders.of(configuration, flag)
                                .filter(write.stored().volume()::holds)
                                .isPresent())
                        .flatMap(flag -> configuration.setting(flag).stream())
                        .anyMatch(setting ->
                                setting.isFromUser() && setting.origin().equals(field));
    }

    /** A folder that only the pod knows may be off the volume, and a change to it may move the data. */
    static void findUnknowable(PlannedWrite write, Consumer<Fault> report) {
        if (!write.plan().volume().isPresent()) {
            return;
        }
        Configuration after = write.configuration();
        Configuration before =
                !write.plan().invocation().isSameAs(write.stored().invocation()) ? write.storedConfiguration() : after;
        for (String flag : List.of(DATA_DIR, WAL_DIR)) {
            Optional<Setting> unknown = after.setting(flag).filter(DataDirRules::isUnknown);
            unknown.ifPresent(setting -> report.accept(FlagFaults.at(
                    setting,
                    setting.name()
                            + " has a value that only the pod knows, and the data is lost if it leaves the volume or changes",
                    "see that it stays the same folder under "
                            + write.plan().volume().folder())));
            before.setting(flag)
                    .filter(setting -> unknown.isEmpty() && isUnknown(setting))
                    .ifPresent(setting -> report.accept(new Fault(
                            write.plan().invocation().listOf(setting),
                            flag + " had a value that only the pod knew, so this change may move the data",
                            "see that the members have their data where it now points")));
        }
    }

    private static boolean isUnknown(Setting setting) {
        return !setting.isLiteral() && !setting.isBlanked();
    }

    private static Optional<Fault> move(PlannedWrite write, Configuration after, String flag, String folder) {
        Configuration before = write.storedConfiguration();
        String stored = Folders.of(before, flag).orElse(null);
        if (stored == null
                || stored.equals(folder)
                || neverCounted(flag, before)
                || !write.stored().volume().isPresent()) {
            return Optional.empty();
        }
        boolean isWrong =
                !write.plan().volume().holds(stored) || (flag.equals(WAL_DIR) && Folders.logHoldsData(before));
        // A wrong folder may be corrected until a member has put data there.
        if ((isWrong && !write.hasRun()) || (flag.equals(WAL_DIR) && undoesFatalLog(before, after))) {
            return Optional.empty();
        }
        Optional<Setting> written = after.setting(flag).filter(setting -> setting.isFromUser());
        Optional<Setting> changed = written.or(() -> before.setting(flag));
        // Without a setting on either side, the log only follows data-dir.
        return changed.map(setting -> new Fault(
                written.map(Setting::origin).orElse(write.plan().invocation().listOf(setting)),
                flag + " moves to " + quoted(folder) + ", where members would not find their data",
                "keep " + quoted(stored)));
    }
}
