package io.etcdadmission.apiserver.storage;

import io.etcdadmission.apiserver.ApiError;
import io.etcdadmission.apiserver.Changes;
import io.etcdadmission.etcd.Change;
import io.etcdadmission.text.UserText;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.NestedExceptionUtils;

/** A store within this process. Only the newest entries are on disk, so a restart forgets older revisions. */
public final class EmbeddedStore implements Store {
    private static final Logger LOG = LoggerFactory.getLogger(EmbeddedStore.class);

    // Used only if there is no folder.
    private final EntryTable memory = EntryTable.inMemory();
    private @Nullable DataFolder folder;
    // All watchers share this history, and each keeps only its position in it.
    private final Backlog history = new Backlog();
    private long revision;
    private long oldestRemembered;
    private String outage = "";

    private EmbeddedStore(@Nullable DataFolder folder) {
        this.folder = folder;
        revision = table().revision();
        oldestRemembered = revision;
    }

    public static Store inMemory() {
        return new EmbeddedStore(null);
    }

    /** Opens the store in a folder, which is created if needed. Fails with {@link UnusableStore}. */
    public static Store in(Path path) {
        return new EmbeddedStore(DataFolder.open(path));
    }

    @Override
    public synchronized long revision() {
        requireOpen();
        return revision;
    }

    @Override
    public synchronized Optional<Entry> get(String key) {
        requireOpen();
        return read(table -> table.get(key));
    }

    @Override
    public synchronized List<Entry> range(String prefix, String afterKey, int limit, long asOf) {
        requireRemembered(asOf);
        // For a key that has changed since asOf, use the entry that its first later change replaced.
        Map<String, Optional<Entry>> changed = new HashMap<>();
        history.after(asOf)
                .forEach(change -> changed.putIfAbsent(Backlog.keyOf(change), Optional.ofNullable(change.before())));
        Predicate<Entry> isWanted =
                entry -> entry.key().startsWith(prefix) && entry.key().compareTo(afterKey) > 0;
        List<Entry> unchanged = read(table -> table.from(afterKey.compareTo(prefix) > 0 ? afterKey : prefix)
                .takeWhile(entry -> entry.key().startsWith(prefix))
                .filter(entry -> isWanted.test(entry) && !changed.containsKey(entry.key()))
                .limit(limit)
                .toList());
        return Stream.concat(
                        unchanged.stream(),
                        changed.values().stream().flatMap(Optional::stream).filter(isWanted))
                .sorted(Comparator.comparing(Entry::key))
                .limit(limit)
                .toList();
    }

    @Override
    public OptionalLong put(String key, String value, long expectedRevision) {
        return write(key, value, expectedRevision);
    }

    @Override
    public OptionalLong delete(String key, long expectedRevision) {
        return write(key, null, expectedRevision);
    }

    private synchronized OptionalLong write(String key, @Nullable String value, long expectedRevision) {
        Entry before = get(key).orElse(null);
        if ((before == null ? ABSENT : before.revision()) != expectedRevision) {
            return OptionalLong.empty();
        }
        long next = revision + 1;
        try {
            if (folder == null) {
                memory.commit(key, value, next);
            } else {
                folder.commit(key, value, next);
            }
        } catch (DamagedStore e) {
            throw stopFor(e);
        } catch (IOException | RuntimeException e) {
            // Memory may now differ from the disk, so nothing more can be served.
            LOG.error(
                    "cannot write to the data folder: {}",
                    UserText.oneLine(
                            NestedExceptionUtils.getMostSpecificCause(e).toString()));
            throw stop("a write to the data folder failed; see the server's log, make room on the disk, and restart");
        }
        revision = next;
        history.add(new Changes.Change<>(next, before, value == null ? null : new Entry(key, value, next)));
        while (history.isOverfull()) {
            oldestRemembered = history.removeOldest().version();
        }
        notifyAll();
        return OptionalLong.of(next);
    }

    @Override
    public Changes<Entry> watch(String prefix, long afterRevision) {
        return new Changes<>() {
            private long seen = afterRevision;

            @Override
            public Optional<Change<Entry>> next(Duration patience) throws InterruptedException {
                long deadline = System.nanoTime() + patience.toNanos();
                synchronized (EmbeddedStore.this) {
                    do {
                        requireRemembered(seen);
                        for (Change<Entry> change : history.after(seen)) {
                            seen = change.version();
                            if (Backlog.keyOf(change).startsWith(prefix)) {
                                return Optional.of(change);
                            }
                        }
                        TimeUnit.NANOSECONDS.timedWait(EmbeddedStore.this, deadline - System.nanoTime());
                    } while (seen < revision || deadline - System.nanoTime() > 0);
                    return Optional.empty();
                }
            }

            @Override
            public long reached() {
                return seen;
            }

            @Override
            public void close() {}
        };
    }

    @Override
    public synchronized void requireWritable() {
        requireOpen();
        if (folder != null && folder.isFull()) {
            throw ApiError.unavailable("the disk of the data folder is full; make room on it");
        }
    }

    private void requireRemembered(long wanted) {
        requireOpen();
        if (wanted < oldestRemembered) {
            throw ApiError.expired(wanted);
        }
    }

    private void requireOpen() {
        if (!outage.isEmpty()) {
            throw ApiError.unavailable(outage);
        }
        try {
            folder = folder == null ? null : folder.checked();
        } catch (UnusableStore e) {
            throw logAndStop(String.valueOf(e.getMessage()));
        }
    }

    private EntryTable table() {
        return folder == null ? memory : folder.table();
    }

    private <T> T read(Function<EntryTable, T> read) {
        try {
            return read.apply(table());
        } catch (DamagedStore e) {
            throw stopFor(e);
        }
    }

    private RuntimeException stopFor(DamagedStore damage) {
        return folder == null ? damage : logAndStop(folder.describe(damage));
    }

    private ApiError logAndStop(String reason) {
        LOG.error("{}", reason);
        return stop(reason);
    }

    /** Makes every later call fail, and ends the watches. */
    private ApiError stop(String reason) {
        outage = reason;
        notifyAll();
        return ApiError.unavailable(reason);
    }

    @Override
    public synchronized void close() {
        outage = "the server is stopping; try again";
        memory.close();
        if (folder != null) {
            folder.close();
        }
    }
}
