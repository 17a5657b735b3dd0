package io.etcdadmission.etcd;

/**
 * The field of the user's document that a value came from. Code about etcd only passes it on, compares it and prints
 * it, so it need not know what the document looks like.
 */
public interface Origin {
    /** For a value that the user did not write. */
    Origin NONE = new Origin() {};
}
