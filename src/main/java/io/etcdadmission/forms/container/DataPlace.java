package io.etcdadmission.forms.container;

import static io.etcdadmission.text.UserText.quoted;

import io.etcdadmission.document.FieldPath;
import io.etcdadmission.etcd.Configuration;
import io.etcdadmission.etcd.Folders;
import io.etcdadmission.etcd.Origin;
import io.etcdadmission.etcd.Setting;
import io.etcdadmission.etcd.plan.Amount;
import io.etcdadmission.etcd.plan.DataVolume;
import io.etcdadmission.policy.Fault;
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
public record DataPlace(
        Optional<String> folder,
        Storage storage,
        String volume,
        String path,
        FieldPath mount,
        Optional<FieldPath> claimSpec,
        boolean startsEmpty,
        boolean isShared) {
    public static final String MAY_BE_COPIED = "the data may have been moved too";

    public enum Storage {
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

    public static DataPlace without(Optional<String> folder, Storage storage, FieldPath mount) {
        return new DataPlace(
                folder, storage, "", folder.orElse(""), mount, Optional.empty(), folder.isPresent(), false);
    }

    /** Whether the volume may hold files before etcd first starts. */
    public boolean mayBePrepared() {
        return !startsEmpty || isShared;
    }

    public boolean isLasting() {
        return storage == Storage.CLAIM || storage == Storage.LASTING;
    }

    public boolean isLostWithThePod() {
        return storage == Storage.POD || storage == Storage.CONTAINER;
    }

    public boolean isSameAs(DataPlace other) {
        return volume.equals(other.volume) && path.equals(other.path);
    }

    /** With {@code isPrepared}, a script sets the member up before etcd starts. */
    public DataVolume asVolume(String mountedAt, Optional<Amount> size, boolean isPrepared) {
        if (!isLasting() && !isLostWithThePod()) {
            return DataVolume.UNKNOWN;
        }
        return new DataVolume(
                isLasting() ? DataVolume.Presence.PRESENT : DataVolume.Presence.ABSENT,
                mount,
                isLasting() ? mountedAt : "",
                size,
                !mayBePrepared() && !isPrepared);
    }

    /** The user's setting of the folder or, without one, the mount that decides where it is. */
    public Origin causeIn(Configuration configuration, String flag) {
        return configuration
                .setting(flag)
                .filter(Setting::isFromUser)
                .map(Setting::origin)
                .orElse(mount);
    }

    /** The fault of a change that has brought the folder of this flag here, if that leaves its data behind. */
    public Optional<Fault> movedFrom(DataPlace before, String flag, Configuration configuration, String fix) {
        if (before.isLasting()
                && folder.isEmpty()
                && flag.equals(Folders.DATA_DIR)
                && configuration.text(flag, "").equals(Optional.of(""))) {
            return Optional.of(new Fault(
                            mount,
                            flag + " is not set, so the member would look for its data in its working folder",
                            "set it to " + quoted(before.folder.orElseThrow()))
                    .doubting("the image may set it"));
        }
        if (!before.isLasting() || storage == Storage.UNKNOWN || folder.isEmpty() || isSameAs(before)) {
            return Optional.empty();
        }
        boolean isSameFolder = folder.equals(before.folder);
        boolean isSameMount = !isSameFolder && volume.equals(before.volume);

        return Optional.of(new Fault(
                        isSameFolder ? mount : causeIn(configuration, flag),
                        flag + " moves from "
                                + (isSameMount
                                        ? quoted(before.folder.orElseThrow()) + " to " + quoted(folder.orElseThrow())
                                        : before.inWordsBeside(this) + " to " + inWordsBeside(before))
                                + ", so the member would not find its data",
                        fix)
                .doubting((before.path + path).contains("$(") && !isLostWithThePod() ? MAY_BE_COPIED : ""));
    }

    private String inWordsBeside(DataPlace other) {
        return (volume.isEmpty()
                        ? quoted(path) + " outside any volume"
                        : path.equals("/") && !volume.equals(other.volume) ? volume : quoted(path) + " on " + volume)
                + (storage == Storage.POD ? ", which is lost with the pod" : "");
    }
}
