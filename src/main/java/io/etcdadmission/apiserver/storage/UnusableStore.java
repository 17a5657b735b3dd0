package io.etcdadmission.apiserver.storage;

/** Thrown when a store fails while the server starts. The message is one line: the cause, then what to do. */
public final class UnusableStore extends RuntimeException {
    public UnusableStore(String message) {
        super(message, null, false, false);
    }

    static UnusableStore newer(String where, long format) {
        return new UnusableStore(where + " has format " + format + ", and this release reads up to " + Store.FORMAT
                + "; use the release that wrote it, or a later one");
    }
}
