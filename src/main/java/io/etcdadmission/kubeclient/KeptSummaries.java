package io.etcdadmission.kubeclient;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Collections;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/** An informer's summaries, and the heap that they take. One thread writes, and any may read. */
final class KeptSummaries<T> {
    static final class TooLarge extends RuntimeException {
        TooLarge(long maxBytes) {
            super("they take more than " + maxBytes / 1024 + " KiB; give java more heap", null, false, false);
        }
    }

    private final Informer.Summaries<T> summaries;
    private final NavigableMap<String, T> byKey = new ConcurrentSkipListMap<>();
    private long bytes;

    KeptSummaries(Informer.Summaries<T> summaries) {
        this.summaries = summaries;
    }

    NavigableMap<String, T> byKey() {
        return Collections.unmodifiableNavigableMap(byKey);
    }

    /** Returns the object's key, unless it is not wanted. */
    Optional<String> put(ObjectNode object) {
        if (!summaries.isWanted().test(object)) {
            remove(object);
            return Optional.empty();
        }
        T summary = summaries.of().apply(object);
        String key = StoredJson.keyOf(object);
        bytes += bytesOf(summary) - bytesOf(byKey.put(key, summary));
        return Optional.of(key);
    }

    void remove(ObjectNode object) {
        removeKey(StoredJson.keyOf(object));
    }

    void keepOnly(Set<String> keys) {
        byKey.keySet().stream().filter(key -> !keys.contains(key)).forEach(this::removeKey);
    }

    void clear() {
        keepOnly(Set.of());
    }

    boolean isOverfull() {
        return bytes > summaries.maxBytes();
    }

    void requireRoom() {
        if (isOverfull()) {
            throw new TooLarge(summaries.maxBytes());
        }
    }

    private void removeKey(String key) {
        bytes -= bytesOf(byKey.remove(key));
    }

    private int bytesOf(@Nullable T summary) {
        return summary == null ? 0 : summaries.bytes().applyAsInt(summary);
    }
}
