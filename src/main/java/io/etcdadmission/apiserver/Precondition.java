package io.etcdadmission.apiserver;

import io.fabric8.kubernetes.api.model.ObjectMeta;
import org.jspecify.annotations.Nullable;

/** Optimistic concurrency: a write that names a uid or a version fails unless the stored object has the same one. */
public final class Precondition {
    private Precondition() {}

    public static void require(
            @Nullable String uid, @Nullable String version, Resource<?> resource, ObjectMeta stored) {
        if (differs(uid, stored.getUid())) {
            throw ApiError.conflict(
                    resource,
                    stored.getName(),
                    "the stored object has another uid, so it was deleted and created again; get it, and try again");
        }
        if (differs(version, stored.getResourceVersion())) {
            throw ApiError.conflict(
                    resource, stored.getName(), "the object has been modified; get it, and make the change again");
        }
    }

    private static boolean differs(@Nullable String stated, @Nullable String stored) {
        return stated != null && !stated.isEmpty() && !stated.equals(stored);
    }
}
