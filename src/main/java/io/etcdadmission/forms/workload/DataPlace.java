package io.etcdadmission.forms.workload;

import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.etcd.plan.DataVolume;
import java.util.Optional;

/**
 * Where one of a member's folders really is.
 *
 * @param folder its path in the container; empty when that is not known
 * @param volume what tells the volume from others, in words that are safe to print
 * @param path the folder's path on that volume
 * @param mount the entry of {@code volumeMounts} that holds it, or the whole list if none does
 * @param claimSpec the spec of the claim template, if the volume comes from one
 * @param startsEmpty whether Kubernetes provides the volume with no files on it
 * @param isShared whether another container may write to the volume
 */
record DataPlace(
        Optional<String> folder,
        Storage storage,
        String volume,
        String path,
        FieldPath mount,
        Optional<FieldPath> claimSpec,
        boolean startsEmpty,
        boolean isShared) {
    enum Storage {
        CLAIM,
        /** Any other volume that outlives the pod, such as a folder of the node. */
        LASTING,
        /** A volume that goes with the pod. */
        POD,
        /** The container's own files, which go with every restart. */
        CONTAINER,
        READ_ONLY,
        UNKNOWN
    }

    static DataPlace without(Optional<String> folder, Storage storage, FieldPath mount) {
        return new DataPlace(
                folder, storage, "", folder.orElse(""), mount, Optional.empty(), folder.isPresent(), false);
    }

    /** Whether the volume may hold files before etcd first starts. */
    boolean mayBePrepared() {
        return !startsEmpty || isShared;
    }

    boolean isLasting() {
        return storage == Storage.CLAIM || storage == Storage.LASTING;
    }

    boolean isLostWithThePod() {
        return storage == Storage.POD || storage == Storage.CONTAINER;
    }

    boolean isSameAs(DataPlace other) {
        return volume.equals(other.volume) && path.equals(other.path);
    }

    /** With {@code isPrepared}, a script sets the member up before etcd starts. */
    DataVolume asVolume(ClusterDocument document, boolean isPrepared) {
        if (!isLasting() && !isLostWithThePod()) {
            return DataVolume.UNKNOWN;
        }
        return new DataVolume(
                isLasting() ? DataVolume.Presence.PRESENT : DataVolume.Presence.ABSENT,
                mount,
                isLasting() ? document.text(mount.field("mountPath")) : "",
                claimSpec.flatMap(claim -> document.amount(
                        claim.field("resources").field("requests").key("storage"))),
                !mayBePrepared() && !isPrepared);
    }
}
