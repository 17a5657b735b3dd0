package io.etcdadmission.forms.compose;

import static io.etcdadmission.text.UserText.quoted;

import io.etcdadmission.document.FieldPath;
import io.etcdadmission.etcd.Folders;
import io.etcdadmission.etcd.plan.Plan;
import io.etcdadmission.forms.container.Bitnami;
import io.etcdadmission.forms.container.BitnamiTraps;
import io.etcdadmission.forms.container.Command;
import io.etcdadmission.forms.container.DataPlace;
import io.etcdadmission.forms.container.DataPlace.Storage;
import io.etcdadmission.policy.Check;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.PlannedWrite;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Write;
import io.etcdadmission.policy.rules.PerFormRules;
import io.etcdadmission.policy.rules.etcd.DataDirRules;
import io.etcdadmission.policy.rules.etcd.DurabilityRules;
import io.etcdadmission.policy.rules.etcd.StartFailures;
import io.etcdadmission.shell.Shell;
import io.etcdadmission.text.UserText;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The checks on a service's container: what it can start, and where its data is. */
final class ComposeRules {
    static final List<Rule> ALL = List.of(
            PerFormRules.CONTAINER_COMMAND.withCheck(onEach(ComposeRules::command)),
            PerFormRules.BITNAMI_SETTING.withCheck(onEach(ComposeRules::bitnami)),
            DataDirRules.FLAG_DATA_DIR.withCheck(onEach(ComposeRules::dataDir)),
            DataDirRules.DATA_AT_RISK.alsoFinding(Check.onFields(ComposeRules::sharedFolder, FieldPath.ROOT)),
            DurabilityRules.STORAGE_MISSING.withCheck(onEach(ComposeRules::storageMissing)));

    /** Without an earlier version, the stored service is the same one again. */
    private record Change(EtcdService etcd, EtcdService stored) {}

    private ComposeRules() {}

    private static Check onEach(Check.Finder<Change> check) {
        return Check.onFields(
                (write, report) -> Write.forEachPair(
                        ComposeForm.servicesOf(write.object()),
                        ComposeForm.servicesOf(write.stored()),
                        (etcd, stored) -> {
                            if (etcd.start().key().isEmpty()) {
                                check.findFaults(
                                        new Change(etcd, stored), fault -> report.accept(fault.doubting(etcd.doubt())));
                            }
                        }),
                FieldPath.ROOT);
    }

    private static void command(Change change, Consumer<Fault> report) {
        Command command = change.etcd.command();
        Service service = change.etcd.service();
        if (command.lacksProgram()) {
            report.accept(new Fault(
                            service.get("command").field(),
                            "command replaces the image's own, so the container would try to run its first flag as a program",
                            command.isBitnami()
                                    ? "write each flag as an ETCD_* variable under environment"
                                    : "write etcd before the flags")
                    .doubtingUnknown(
                            command.isBitnami() || command.image().release().isPresent()
                                    ? ""
                                    : "the oldest images did take flags there"));
        } else if (command.start() == Command.Start.SCRIPT
                && command.image().lacksShell()
                && command.flags().stream().limit(1).anyMatch(program -> Shell.isShell(program.text()))) {
            report.accept(new Fault(
                            command.flags().get(0).field(),
                            "this image has no shell, so the container would not start",
                            "make etcd itself the command",
                            List.of(command.image().tag()))
                    .doubting(
                            command.lacks(command.flags().get(0).text(), change.etcd.volumes())
                                    ? ""
                                    : "a volume may supply one"));
        }
    }

    private static void bitnami(Change change, Consumer<Fault> report) {
        EtcdService etcd = change.etcd;
        new BitnamiTraps(
                        etcd.command(),
                        etcd.variables(),
                        etcd.volumes(),
                        etcd.service().get("environment").field())
                .all(etcd.volumes().placeOf(Optional.of(Bitnami.DATA_FOLDER)).isLasting(), false)
                .map(fault -> fault.withFix(fix -> fix.replace(" from a Secret", "")))
                .forEach(report);
    }

    private static void sharedFolder(Write write, Consumer<Fault> report) {
        Map<List<String>, EtcdService> byPlace = new HashMap<>();
        for (EtcdService etcd : ComposeForm.servicesOf(write.object()).values()) {
            DataPlace data = etcd.placeOf(Folders.DATA_DIR);
            EtcdService first = etcd.start().key().isEmpty()
                            && data.isLasting()
                            && !(data.volume() + data.path()).contains("$(")
                            && !Volumes.isUnnamed(data)
                    ? byPlace.putIfAbsent(List.of(data.volume(), data.path()), etcd)
                    : null;
            if (first != null) {
                report.accept(new Fault(
                                data.mount(),
                                "the service " + UserText.plain(first.service().name())
                                        + " has the same data folder on " + data.volume()
                                        + ", so one locks it and the other waits for ever",
                                "give each service a volume of its own",
                                List.of(data.volume(), data.path()))
                        .doubting(
                                Stream.of(first, etcd)
                                                .anyMatch(one -> one.service()
                                                                .get("profiles")
                                                                .isGiven()
                                                        || one.service()
                                                                .get("deploy")
                                                                .isGiven())
                                        ? "the two may never run on one machine at once"
                                        : etcd.doubt()));
            }
        }
    }

    private static void dataDir(Change change, Consumer<Fault> report) {
        EtcdService etcd = change.etcd;
        Stream.of(Folders.DATA_DIR, Folders.WAL_DIR)
                .flatMap(flag -> {
                    DataPlace place = etcd.placeOf(flag);
                    return place
                            .folder()
                            .filter(any -> place.storage() == Storage.READ_ONLY)
                            .map(folder -> new Fault(
                                    place.mount(),
                                    flag + " is " + quoted(folder) + ", on " + place.volume()
                                            + ", where etcd may not write",
                                    "mount it without ro",
                                    List.of(folder)))
                            .or(() -> place.movedFrom(
                                            change.stored.placeOf(flag),
                                            flag,
                                            etcd.configuration(),
                                            "keep the folder and its volume as they are, or stop the service, move its data and give this change an exception")
                                    .map(fault -> fault.doubting(
                                                    Volumes.mayBeOne(place, change.stored.placeOf(flag))
                                                            ? "that may be the full name of the same volume"
                                                            : "")
                                            .doubting(
                                                    StartFailures.hasAny(PlannedWrite.creating(Plan.ofOneMember(
                                                                    change.stored.image(),
                                                                    change.stored
                                                                            .start()
                                                                            .invocation())))
                                                            ? "etcd does not start with the stored settings"
                                                            : "")))
                            .stream();
                })
                .findFirst()
                .ifPresent(report);
    }

    private static void storageMissing(Change change, Consumer<Fault> report) {
        EtcdService etcd = change.etcd;
        DataPlace data = etcd.placeOf(Folders.DATA_DIR);
        if (data.isLostWithThePod()) {
            report.accept(new Fault(
                    data.causeIn(etcd.configuration(), Folders.DATA_DIR),
                    data.folder()
                                    .map(folder -> "the data folder " + quoted(folder))
                                    .orElse("the data folder")
                            + " is on no volume, so it is lost whenever the container is recreated",
                    "if the data is meant to last, "
                            + data.folder()
                                    .flatMap(folder -> etcd.volumes()
                                            .spareFolder()
                                            .map(spare -> "mount the volume at " + quoted(folder) + " in place of "
                                                    + quoted(spare)))
                                    .orElse("put that folder on a volume")));
        }
    }
}
