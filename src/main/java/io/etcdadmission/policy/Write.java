package io.etcdadmission.policy;

import io.etcdadmission.cluster.ClusterDocument;

/**
 * What is being judged. A create has no stored object and a delete no new one; there the one object stands for both,
 * which reads as "nothing changes" and spares every rule a null check.
 */
public record Write(Operation operation, ClusterDocument object, ClusterDocument stored) {
    public enum Operation {
        CREATE,
        UPDATE,
        /** An update of which only the size is known. */
        SCALE,
        DELETE
    }

    public static Write create(ClusterDocument object) {
        return new Write(Operation.CREATE, object, object);
    }

    public static Write update(ClusterDocument object, ClusterDocument stored) {
        return new Write(Operation.UPDATE, object, stored);
    }

    public static Write scale(ClusterDocument object, ClusterDocument stored) {
        return new Write(Operation.SCALE, object, stored);
    }

    public static Write delete(ClusterDocument stored) {
        return new Write(Operation.DELETE, stored, stored);
    }

    boolean changesStoredObject() {
        return operation == Operation.UPDATE || operation == Operation.SCALE;
    }
}
