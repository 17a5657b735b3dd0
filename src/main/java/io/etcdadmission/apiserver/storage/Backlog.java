package io.etcdadmission.apiserver.storage;

import static java.util.Objects.requireNonNullElse;

import io.etcdadmission.apiserver.Changes;
import java.util.Collection;
import java.util.Comparator;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Changes in the order of their revisions, with their size. Its owner does the locking. */
final class Backlog {
    /** Orders changes by revision and then by arrival, as one etcd transaction can change many keys. */
    private record Place(long revision, long arrival) {}

    private final NavigableMap<Place, Changes.Change<Store.Entry>> changes =
            new TreeMap<>(Comparator.comparingLong(Place::revision).thenComparingLong(Place::arrival));
    private long arrivals;
    private long characters;

    static String keyOf(Changes.Change<Store.Entry> change) {
        return requireNonNullElse(change.after(), change.before()).key();
    }

    void add(Changes.Change<Store.Entry> change) {
        changes.put(new Place(change.version(), arrivals++), change);
        characters += sizeOf(change);
    }

    Changes.Change<Store.Entry> removeOldest() {
        Changes.Change<Store.Entry> oldest = changes.pollFirstEntry().getValue();
        characters -= sizeOf(oldest);
        return oldest;
    }

    /** Returns the changes after the revision, oldest first. */
    Collection<Changes.Change<Store.Entry>> after(long revision) {
        return changes.tailMap(new Place(revision, Long.MAX_VALUE), false).values();
    }

    boolean isEmpty() {
        return changes.isEmpty();
    }

    boolean isOverfull() {
        return changes.size() > Store.BACKLOG_CHANGES || characters > Store.BACKLOG_CHARACTERS;
    }

    private static long sizeOf(Changes.Change<Store.Entry> change) {
        return sizeOf(change.before()) + sizeOf(change.after());
    }

    private static long sizeOf(Store.@Nullable Entry entry) {
        return entry == null ? 0 : entry.value().length();
    }
}
