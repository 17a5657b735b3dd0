package io.etcdadmission.etcd.plan;

import io.etcdadmission.etcd.Folders;
import io.etcdadmission.etcd.Origin;
import java.util.Optional;

/**
 * The volume that outlives a member's pod.
 *
 * @param field where the volume is written, or would be
 * @param folder where it is mounted
 * @param startsEmpty false when the document picks a volume that may already hold files
 */
public record DataVolume(
        Presence presence,
        Origin field,
        String folder,
        Optional<Amount> size,
        boolean startsEmpty,
        Optional<HostFolder> onHost) {
    /** The data's path on the machine, with the field that decides it. */
    public record HostFolder(Origin field, String path) {}

    public DataVolume(Presence presence, Origin field, String folder, Optional<Amount> size, boolean startsEmpty) {
        this(presence, field, folder, size, startsEmpty, Optional.empty());
    }

    public enum Presence {
        PRESENT,
        ABSENT,
        UNKNOWN
    }

    public static final DataVolume UNKNOWN = new DataVolume(Presence.UNKNOWN, Origin.NONE, "", Optional.empty(), false);

    public static final DataVolume UNKNOWN_BUT_EMPTY =
            new DataVolume(Presence.UNKNOWN, Origin.NONE, "", Optional.empty(), true);

    public static DataVolume absent(Origin field) {
        return new DataVolume(Presence.ABSENT, field, "", Optional.empty(), false);
    }

    public boolean isPresent() {
        return presence == Presence.PRESENT;
    }

    public boolean isAbsent() {
        return presence == Presence.ABSENT;
    }

    /** Whether the path is on this volume. The path must be {@linkplain Folders#cleaned cleaned}. */
    public boolean holds(String path) {
        return isPresent() && Folders.isWithin(path, folder);
    }

    public DataVolume onHostAt(Origin cause, String path) {
        return new DataVolume(presence, field, folder, size, startsEmpty, Optional.of(new HostFolder(cause, path)));
    }
}
