package io.etcdadmission.apiserver.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.h2.mvstore.MVMap;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.type.StringDataType;
import org.jspecify.annotations.Nullable;

/**
 * Entries in an MVStore map, each stored as {@code checksum revision value}, as MVStore checks no content. A read
 * returns what was written, or fails with {@link DamagedStore}.
 */
final class EntryTable implements AutoCloseable {
    private record Indexed(long revision, long bytes) {}

    // The entry at this key has the table's revision. Its value is the sum of the revisions of all other entries.
    private static final String HEAD = "";
    private static final int COPY_BATCH_BYTES = 1024 * 1024;

    private final MVStore store;
    private final MVMap<String, String> map;
    // What the map must hold. A damaged map could call any key absent.
    private final NavigableMap<String, Indexed> index = new TreeMap<>();
    private long revision = 1;
    private long sumOfRevisions;
    private long bytes;

    private EntryTable(MVStore.Builder builder) {
        // Without the second setting, MVStore still commits by itself, between a large entry and the head.
        store = builder.autoCommitDisabled().autoCommitBufferSize(0).open();
        // Every commit is synced, so the space of an older commit can be reused at once.
        store.setRetentionTime(0);
        map = store.openMap(
                "entries",
                new MVMap.Builder<String, String>()
                        .keyType(StringDataType.INSTANCE)
                        .valueType(StringDataType.INSTANCE));
    }

    static EntryTable inMemory() {
        return new EntryTable(new MVStore.Builder());
    }

    /** Reads the whole file, and changes it only if it holds every write up to the acknowledged revision. */
    static EntryTable in(Path file, long acknowledged) {
        try {
            return open(new CommitFile(file, false), acknowledged);
        } catch (DamagedStore damage) {
            // A crash can leave a last commit that looks finished and is not. Nobody was told of such a write.
            try {
                return open(new CommitFile(file, true), acknowledged);
            } catch (DamagedStore withoutLastCommit) {
                throw damage;
            }
        }
    }

    private static EntryTable open(CommitFile file, long acknowledged) {
        try {
            EntryTable table = reading(() -> {
                EntryTable opened = new EntryTable(new MVStore.Builder().adoptFileStore(file));
                opened.buildIndex();
                return opened;
            });
            if (table.revision < acknowledged) {
                throw new DamagedStore(
                        "it ends at revision " + table.revision + ", but " + acknowledged + " was written");
            }
            file.eraseUnfinishedCommit();
            // A process that was killed may not have synced its last commit.
            file.sync();
            return table;
        } catch (RuntimeException e) {
            file.close();
            throw e;
        }
    }

    private void buildIndex() {
        long expectedSum = 0;
        for (String key : map.keySet()) {
            // Look each entry up by key too, as a lookup takes a different path through the tree than a scan.
            String row = rowAt(key);
            Store.Entry entry = decode(key, row);
            if (key.equals(HEAD)) {
                revision = entry.revision();
                expectedSum = Long.parseLong(entry.value());
            } else {
                addToIndex(key, row, entry.revision());
            }
        }
        if (sumOfRevisions != expectedSum) {
            throw new DamagedStore("objects are missing");
        }
    }

    long revision() {
        return revision;
    }

    /** Returns the size of the keys and rows, which is about the size of a file that wastes no space. */
    long bytes() {
        return bytes;
    }

    Optional<Store.Entry> get(String key) {
        return Optional.ofNullable(index.get(key)).map(indexed -> read(key, indexed));
    }

    /** Returns the entries in order, starting at the key. The stream must be consumed before the next commit. */
    Stream<Store.Entry> from(String key) {
        return index.tailMap(key).entrySet().stream().map(found -> read(found.getKey(), found.getValue()));
    }

    /** Stores the value, or deletes the key if the value is null. The change is on disk when this returns. */
    void commit(String key, @Nullable String value, long revision) {
        if (value == null) {
            map.remove(key);
            removeFromIndex(key);
        } else {
            put(new Store.Entry(key, value, revision));
        }
        commitHead(revision);
    }

    /** Writes the entries to a new file, which is on disk when this returns. */
    void copyTo(Path file) {
        try (EntryTable copy = in(file, 0)) {
            long committed = 0;
            for (String key : index.keySet()) {
                copy.put(get(key).orElseThrow());
                if (copy.bytes - committed > COPY_BATCH_BYTES) {
                    copy.store.commit();
                    committed = copy.bytes;
                }
            }
            copy.commitHead(revision);
        }
    }

    private void put(Store.Entry entry) {
        String row = encode(entry);
        map.put(entry.key(), row);
        addToIndex(entry.key(), row, entry.revision());
    }

    private void commitHead(long newRevision) {
        map.put(HEAD, encode(new Store.Entry(HEAD, Long.toString(sumOfRevisions), newRevision)));
        store.commit();
        store.sync();
        revision = newRevision;
    }

    private void addToIndex(String key, String row, long rowRevision) {
        removeFromIndex(key);
        Indexed added = new Indexed(rowRevision, (key + row).getBytes(UTF_8).length);
        index.put(key, added);
        sumOfRevisions += added.revision();
        bytes += added.bytes();
    }

    private void removeFromIndex(String key) {
        Indexed removed = index.remove(key);
        if (removed != null) {
            sumOfRevisions -= removed.revision();
            bytes -= removed.bytes();
        }
    }

    private Store.Entry read(String key, Indexed indexed) {
        Store.Entry entry = decode(key, rowAt(key));
        if (entry.revision() != indexed.revision()) {
            throw new DamagedStore("an object is not the one that was written last");
        }
        return entry;
    }

    private String rowAt(String key) {
        String row = reading(() -> map.getOrDefault(key, ""));
        if (row.isEmpty()) {
            throw new DamagedStore("objects are missing");
        }
        return row;
    }

    private static <T> T reading(Supplier<T> read) {
        try {
            return read.get();
        } catch (DamagedStore e) {
            throw e;
        } catch (RuntimeException | AssertionError | OutOfMemoryError | StackOverflowError e) {
            // MVStore believes the lengths and positions that it reads, so damage can show as any of these.
            throw new DamagedStore(DataFolder.OBJECTS + " cannot be read");
        }
    }

    private static String encode(Store.Entry entry) {
        String content = entry.revision() + " " + entry.value();
        return checksum(entry.key(), content) + " " + content;
    }

    private static Store.Entry decode(String key, String row) {
        String[] parts = row.split(" ", 3);
        if (parts.length < 3 || !parts[0].equals(checksum(key, parts[1] + " " + parts[2]))) {
            throw new DamagedStore("an object fails its checksum");
        }
        return new Store.Entry(key, parts[2], Long.parseLong(parts[1]));
    }

    private static String checksum(String key, String content) {
        CRC32 checksum = new CRC32();
        checksum.update((key + " " + content).getBytes(UTF_8));
        return Long.toHexString(checksum.getValue());
    }

    /** Closes without writing, since no uncommitted change was ever acknowledged. */
    @Override
    public void close() {
        store.closeImmediately();
    }
}
