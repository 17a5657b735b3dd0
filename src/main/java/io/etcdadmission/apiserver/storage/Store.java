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
    /** The version of what is stored: the files, the keys and the values. A release refuses a higher one. */
    int FORMAT = 1;

    /** The revision of a key that is not there. */
    long ABSENT = 0;

    /** A watcher that falls further behind than either of these is dropped. */
    int BACKLOG_CHANGES = 5_000;

    int BACKLOG_CHARACTERS = 16 * 1024 * 1024;

    /** The revision is that of its last write. */
    record Entry(String key, String value, long revision) {}

    /** The newest, which is at least 1. */
    long revision();

    Optional<Entry> get(String key);

    /** The first entries after a key, in order, as they were at a revision that is not in the future. */
    List<Entry> range(String prefix, String afterKey, int limit, long revision);

    /** The new revision, or empty when the key's is not the expected one. */
    OptionalLong put(String key, String value, long expectedRevision);

    /** The same, for a key that is there. */
    OptionalLong delete(String key, long expectedRevision);

    Changes<Entry> watch(String prefix, long afterRevision);

    @Override
    void close();
}
