package io.etcdadmission.apiserver.storage;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.apache.commons.lang3.stream.Streams;
import org.h2.mvstore.MVMap;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.type.StringDataType;
import org.jspecify.annotations.Nullable;

/** Entries in an MVStore map, each stored as {@code checksum revision value}, as MVStore checks no content. */
final class EntryTable implements AutoCloseable {
    /** Thrown when the data that is read differs from what was written. */
    static final class Damaged extends RuntimeException {
        Damaged(String message) {
            super(message, null, false, false);
        }
    }

    // The entry at this key has the table's revision. Its value is the sum of the revisions of all other entries.
    private static final String HEAD = "";

    private final MVStore store;
    private final MVMap<String, String> map;

    private EntryTable(MVStore.Builder builder) {
        store = builder.autoCommitDisabled().open();
        try {
            // Every commit is synced, so the space of an older commit can be reused at once.
            store.setRetentionTime(0);
            map = store.openMap(
                    "entries",
                    new MVMap.Builder<String, String>()
                            .keyType(StringDataType.INSTANCE)
                            .valueType(StringDataType.INSTANCE));
        } catch (RuntimeException e) {
            store.closeImmediately();
            throw e;
        }
    }

    static EntryTable inMemory() {
        return new EntryTable(new MVStore.Builder());
    }

    static EntryTable in(Path file) {
        return new EntryTable(onDisk(file));
    }

    /** Reads the whole file without changing it, and returns its revision. */
    static long verify(Path file) {
        try (EntryTable table = new EntryTable(onDisk(file).readOnly())) {
            long sum = table.from(HEAD)
                    .filter(entry -> !entry.key().equals(HEAD))
                    // Look each entry up by key too, as a lookup takes a different path through the tree than a scan.
                    .mapToLong(entry -> table.revisionOf(entry.key()))
                    .sum();
            if (sum != table.sumOfRevisions()) {
                throw new Damaged("objects are missing");
            }
            return table.revision();
        }
    }

    private static MVStore.Builder onDisk(Path file) {
        return new MVStore.Builder()
                // The path is absolute, as H2 gives a special meaning to a ~ or a colon at the start.
                .fileName(file.toAbsolutePath().toString())
                // Recovery mode scans for the last commit. A normal open can miss it if space was reused.
                .recoveryMode();
    }

    long revision() {
        return Math.max(1, revisionOf(HEAD));
    }

    Optional<Store.Entry> get(String key) {
        return Optional.ofNullable(map.get(key)).map(row -> decode(key, row));
    }

    /** Returns the entries in order, starting at the key. The stream must be consumed before the next commit. */
    Stream<Store.Entry> from(String key) {
        return Streams.of(map.keyIterator(key))
                .map(found -> get(found).orElseThrow(() -> new Damaged("its index is broken")));
    }

    /** Stores the value, or deletes the key if the value is null. The change is on disk when this returns. */
    void commit(String key, @Nullable String value, long revision) {
        long sum = sumOfRevisions() - revisionOf(key) + (value == null ? 0 : revision);
        if (value == null) {
            map.remove(key);
        } else {
            map.put(key, encode(key, value, revision));
        }
        map.put(HEAD, encode(HEAD, Long.toString(sum), revision));
        store.commit();
        store.sync();
    }

    private long revisionOf(String key) {
        return get(key).map(Store.Entry::revision).orElse(Store.ABSENT);
    }

    private long sumOfRevisions() {
        return get(HEAD).map(head -> Long.parseLong(head.value())).orElse(0L);
    }

    private static String encode(String key, String value, long revision) {
        String content = revision + " " + value;
        return checksum(key, content) + " " + content;
    }

    private static Store.Entry decode(String key, String row) {
        String[] parts = row.split(" ", 3);
        if (parts.length < 3 || !parts[0].equals(checksum(key, parts[1] + " " + parts[2]))) {
            throw new Damaged("an object fails its checksum");
        }
        return new Store.Entry(key, parts[2], Long.parseLong(parts[1]));
    }

    private static String checksum(String key, String content) {
        CRC32 checksum = new CRC32();
        checksum.update((key + " " + content).getBytes(StandardCharsets.UTF_8));
        return Long.toHexString(checksum.getValue());
    }

    /** Closes without writing, since no uncommitted change was ever acknowledged. */
    @Override
    public void close() {
        store.closeImmediately();
    }
}
