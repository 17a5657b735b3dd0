package io.etcdadmission.forms.workload;

import static io.etcdadmission.etcd.Folders.DATA_DIR;
import static io.etcdadmission.etcd.Folders.WAL_DIR;
import static io.etcdadmission.text.UserText.quoted;

import io.etcdadmission.document.Fields;
import io.etcdadmission.forms.container.DataPlace;
import io.etcdadmission.forms.container.DataPlace.Storage;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.rules.etcd.DurabilityRules;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.commons.lang3.StringUtils;

/** The checks on where a workload's etcd keeps its data. They follow the container's mounts. */
final class DataRules {
    private DataRules() {}

    static void dataDir(ContainerWrite write, Consumer<Fault> report) {
        EtcdContainer container = write.container();
        readOnly(write, DATA_DIR, container.data())
                .or(() -> move(write, DATA_DIR, write.stored().data(), container.data()))
                .or(() -> besideTheClaim(write))
                .or(() -> readOnly(write, WAL_DIR, container.log())
                        .filter(fault -> container.configuration().has(WAL_DIR)))
                .or(() -> move(write, WAL_DIR, write.stored().log(), container.log()))
                .or(() -> logOffTheVolume(write))
                .map(fault -> fault.doubting(write.doubt()))
                .ifPresent(report);
    }

    private static Optional<Fault> readOnly(ContainerWrite write, String flag, DataPlace place) {
        boolean isOnRoot = place.volume().isEmpty();
        return place.folder()
                .filter(folder -> place.storage() == Storage.READ_ONLY)
                .map(folder -> new Fault(
                                place.causeIn(write.container().configuration(), flag),
                                flag + " is " + quoted(folder) + ", on "
                                        + (isOnRoot ? "the container's own files" : place.volume())
                                        + ", where etcd may not write",
                                "mount a volume there that is not read-only",
                                List.of(folder))
                        .doubting(
                                isOnRoot && !write.container().plan().image().isStock()
                                        ? "the image may link that folder to a volume"
                                        : ""));
    }

    private static Optional<Fault> move(ContainerWrite write, String flag, DataPlace before, DataPlace after) {
        Workload workload = write.container().workload();
        String fix = "keep the folder and its mount as they are"
                + (after.isLasting() && workload.isStatefulSet()
                        ? ", or " + adviceToStop(workload) + " before you move the data"
                        : "");
        return after.movedFrom(before, flag, write.container().configuration(), fix)
                .map(fault -> fault.doubting(doubtOnMove(write, before, after)));
    }

    private static String adviceToStop(Workload workload) {
        return (workload.deletesClaimsWhenScaled() ? "set whenScaled to Retain and only then " : "")
                + "stop the pods with replicas: 0";
    }

    private static String doubtOnMove(ContainerWrite write, DataPlace before, DataPlace after) {
        boolean mayBeCopied = write.stored().workload().replicas() == 0
                || before.storage() != Storage.CLAIM
                || (after.isLasting() && !after.volume().equals(before.volume()))
                || after.isShared();
        if (mayBeCopied && !after.isLostWithThePod()) {
            return DataPlace.MAY_BE_COPIED;
        }
        return write.isRepair()
                ? "etcd does not start with the stored settings"
                : write.stored().workload().doubtOnRollout();
    }

    /** The claim that the container mounts for no other purpose, while its data is on no volume at all. */
    private static Optional<DataPlace> unusedClaim(EtcdContainer container) {
        return container.mounts().lasting().stream()
                .filter(claim -> container.data().storage() == Storage.CONTAINER
                        && claim.claimSpec().isPresent()
                        && !claim.isShared())
                .findFirst();
    }

    /** Only a folder that is spelled out counts, as a default one may belong to an etcd that is meant to keep nothing. */
    private static Optional<Fault> besideTheClaim(ContainerWrite write) {
        EtcdContainer container = write.container();
        String folder = container.data().folder().orElse("");
        return unusedClaim(container)
                .filter(claim -> container.configuration().has(DATA_DIR))
                .map(claim -> new Fault(
                        claim.causeIn(container.configuration(), DATA_DIR),
                        DATA_DIR + " is " + quoted(folder) + ", outside " + claim.volume()
                                + ", so the data is lost whenever the container restarts",
                        afterSnapshot(write, "mount that volume at " + quoted(folder)),
                        List.of(folder)));
    }

    private static Optional<Fault> logOffTheVolume(ContainerWrite write) {
        EtcdContainer container = write.container();
        DataPlace log = container.log();
        return log.folder()
                .filter(folder -> container.data().isLasting() && log.isLostWithThePod())
                .map(folder -> new Fault(
                        log.causeIn(container.configuration(), WAL_DIR),
                        WAL_DIR + " is " + quoted(folder)
                                + ", which is lost with the pod, and etcd cannot use its data without that log",
                        afterSnapshot(write, "remove this setting"),
                        List.of(folder)));
    }

    /** Any change to the pods of a stored workload loses what is not on a volume. */
    private static String afterSnapshot(ContainerWrite write, String fix) {
        return write.isOfStored() && write.stored().log().isLostWithThePod()
                ? "take a snapshot, and restore it into a new workload in which you " + fix
                : fix;
    }

    static void storageMissing(ContainerWrite write, Consumer<Fault> report) {
        DataPlace data = write.container().data();
        if (!data.isLostWithThePod() || besideTheClaim(write).isPresent()) {
            return;
        }
        String problem = data.folder()
                .map(folder -> "the data folder " + quoted(folder) + " is on "
                        + (data.storage() == Storage.POD
                                ? data.volume() + ", which is lost with the pod"
                                : "no volume, so it is lost whenever the container restarts"))
                .orElse("the container has no volume that outlives its pod, so the data is lost with the pod");
        String fix = unusedClaim(write.container())
                .flatMap(DataPlace::folder)
                .map(folder -> "set " + DATA_DIR + " to a folder under " + quoted(folder))
                .orElse("put the data folder on a volume claim");
        report.accept(new Fault(data.mount(), problem, "if the data is meant to last, " + afterSnapshot(write, fix)));
    }

    static void ephemeralRestart(ContainerWrite write, Consumer<Fault> report) {
        Workload stored = write.stored().workload();
        Workload changed = write.container().workload();
        Storage storage = write.stored().data().storage();
        PendingRollout before = new PendingRollout(stored);
        int heldPods = new PendingRollout(changed).heldPods();
        // A Pod's containers restart in place, and keep the pod's volumes.
        boolean losesData = storage == Storage.CONTAINER || (storage == Storage.POD && !changed.isPod());
        if (losesData && stored.replicas() > 0 && changed.replicas() == 0 && !write.isRepair()) {
            report.accept(new Fault(
                            Workload.REPLICAS,
                            "this change removes every pod, and without a volume their data goes with them",
                            "keep the pods, or take a snapshot and then delete the workload")
                    .doubting(doubtOnRestart(write)));
        } else if (losesData && heldPods < changed.replicas() && stored.replicas() > 0 && !write.isRepair()) {
            boolean releasesPods = before.mayBeHeld() && heldPods < Math.min(before.heldPods(), changed.replicas());
            PodTemplates.firstChange(stored, changed)
                    .map(field -> DurabilityRules.restartLosesData(field, "keep the value that the pods run with")
                            .doubting(doubtOnRestart(write)))
                    .or(() -> Optional.of(DurabilityRules.restartLosesData(
                                            Fields.SPEC.field("updateStrategy"), "keep the stored value")
                                    .doubting(
                                            before.isPending()
                                                    ? doubtOnData(write)
                                                    : "the pods may be up to date already"))
                            .filter(any -> releasesPods))
                    .ifPresent(report);
        }
    }

    private static String doubtOnRestart(ContainerWrite write) {
        return StringUtils.defaultIfEmpty(
                doubtOnData(write), write.stored().workload().doubtOnRollout());
    }

    private static String doubtOnData(ContainerWrite write) {
        EtcdContainer stored = write.stored();
        if (!stored.workload().isStatefulSet()) {
            return "only a StatefulSet is expected to keep its data";
        }
        if (!write.container().data().isLostWithThePod()) {
            return "the new pods may have a volume";
        }
        if (!write.doubt().isEmpty()) {
            return write.doubt();
        }
        return stored.data().isShared()
                        || (stored.start().isPrepared() && stored.workload().replicas() > 1)
                ? "a script may restore each member"
                : "";
    }
}
