package io.etcdadmission.apiserver.storage;

import io.etcdadmission.apiserver.Changes;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * Keeps text by key. Each write gets a higher revision, and is durable once it returns. A call fails with an
 * {@code ApiError}: 503 while the store cannot be reached, and 410 for a revision that it has forgotten.
 */
public interface Store extends AutoCloseable {
    /** The version of the format of the files, keys and values. A release refuses a store with a higher version. */
    int FORMAT = 1;

    /** The revision of a key that is not there. */
    long ABSENT = 0;

    /** A watcher is dropped when it falls behind by more than this many changes, or {@link #BACKLOG_CHARACTERS}. */
    int BACKLOG_CHANGES = 5_000;

    int BACKLOG_CHARACTERS = 16 * 1024 * 1024;

    /** A key and its value, with the revision of the key's last write. */
    record Entry(String key, String value, long revision) {}

    /** Returns the newest revision, which is at least 1. */
    long revision();

    Optional<Entry> get(String key);

    /** The first entries after a key, in order, as they were at a revision that is not in the future. */
    List<Entry> range(String prefix, String afterKey, int limit, long revision);

    /** Writes the value and returns the new revision, or empty if the key is not at the expected revision. */
    OptionalLong put(String key, String value, long expectedRevision);

    /** Deletes an existing key and returns the new revision, or empty if the key is not at the expected revision. */
    OptionalLong delete(String key, long expectedRevision);

    Changes<Entry> watch(String prefix, long afterRevision);

    /** Fails as a write would fail now, but changes nothing. */
    default void requireWritable() {
        revision();
    }

    @Override
    void close();
}
