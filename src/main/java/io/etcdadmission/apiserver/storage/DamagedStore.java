package io.etcdadmission.apiserver.storage;

/** Thrown when the data that is read differs from what was written. The message says how. */
final class DamagedStore extends RuntimeException {
    DamagedStore(String finding) {
        super(finding, null, false, false);
    }
}
