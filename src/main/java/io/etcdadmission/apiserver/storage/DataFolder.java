package io.etcdadmission.apiserver.storage;

import static io.etcdadmission.text.UserText.quoted;

import io.etcdadmission.text.UserText;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.h2.mvstore.DataUtils;
import org.h2.mvstore.MVStoreException;
import org.jspecify.annotations.Nullable;

/**
 * The embedded store's two files, locked and checked. MVStore opens a truncated file as if it were an older, intact
 * one, so the state file records which revision the objects file must have reached.
 */
final class DataFolder implements AutoCloseable {
    static final String OBJECTS = "objects.mv";
    private static final String COMPACTED = OBJECTS + ".new";
    private static final String STATE = "state";
    private static final Pattern FORMAT = Pattern.compile("format (\\d{1,9})\\R");
    private static final Pattern REVISION = Pattern.compile("revision (\\d{18})\\R");
    private static final int MAX_STATE_BYTES = 1024;
    // About what the commit of one small object appends.
    private static final int LEAST_FREE_BYTES = 64 * 1024;
    // MVStore keeps its last few commits, so even a small store needs room for several of the largest objects.
    private static final int SPARE_BYTES = 8 * 1024 * 1024;

    private final Path folder;
    private final FileChannel state;
    private EntryTable table;
    private List<Optional<FileStamp>> stampsOfOwnWrite = List.of();

    private DataFolder(Path folder, FileChannel state, long served) throws IOException {
        this.folder = folder;
        this.state = state;
        if (state.tryLock() == null) {
            throw inUse(folder);
        }
        Path objects = folder.resolve(OBJECTS);
        boolean hasObjects = Files.exists(objects) && Files.size(objects) > 0;
        long acknowledged = Math.max(served, state.size() == 0 && !hasObjects ? 0 : readState(folder));
        if (!hasObjects) {
            if (acknowledged > 0) {
                throw new DamagedStore(OBJECTS + " is missing or empty");
            }
            acknowledge(0);
            state.force(true);
        }
        table = EntryTable.in(objects, acknowledged);
        try {
            if (served > 0 && table.revision() != served) {
                throw new DamagedStore(OBJECTS + " was replaced");
            }
            syncNames();
            // A write that a kill kept from being acknowledged is served from now on, and so must not be lost either.
            acknowledge(table.revision());
        } catch (IOException | DamagedStore e) {
            table.close();
            throw e;
        }
    }

    static DataFolder open(Path folder) {
        return open(folder, 0);
    }

    /** {@code served} is the revision that this process has already served from the folder, or 0. */
    private static DataFolder open(Path folder, long served) {
        FileChannel state = null;
        try {
            if ((served > 0 || Files.exists(folder.resolve(OBJECTS))) && !Files.exists(folder.resolve(STATE))) {
                throw new DamagedStore("its file " + STATE + " is missing");
            }
            Files.createDirectories(folder);
            state = FileChannel.open(
                    folder.resolve(STATE),
                    StandardOpenOption.CREATE,
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE);
            DataFolder opened = new DataFolder(folder, state, served);
            state = null;
            return opened;
        } catch (DamagedStore e) {
            throw new UnusableStore(describe(folder, e));
        } catch (OverlappingFileLockException e) {
            throw inUse(folder);
        } catch (IOException | MVStoreException e) {
            if (e instanceof MVStoreException known && known.getErrorCode() == DataUtils.ERROR_FILE_LOCKED) {
                throw inUse(folder);
            }
            throw new UnusableStore(nameOf(folder) + " cannot be used (" + UserText.oneLine(e.toString())
                    + "); name a folder that you may write to");
        } finally {
            IOUtils.closeQuietly(state);
        }
    }

    /** Returns this folder, or opens it again if another program has changed it. Fails with {@link UnusableStore}. */
    DataFolder checked() {
        if (stamps().equals(stampsOfOwnWrite)) {
            return this;
        }
        close();
        return open(folder, table.revision());
    }

    private List<Optional<FileStamp>> stamps() {
        return List.of(FileStamp.of(folder.resolve(OBJECTS)), FileStamp.of(folder.resolve(STATE)));
    }

    // Reads through the locked channel, as closing any other channel to the file would release the lock.
    private long readState(Path folder) throws IOException {
        byte[] bytes = Channels.newInputStream(state).readNBytes(MAX_STATE_BYTES);
        String text = new String(bytes, StandardCharsets.UTF_8);
        Matcher format = FORMAT.matcher(text);
        if (format.lookingAt() && Long.parseLong(format.group(1)) > Store.FORMAT) {
            throw UnusableStore.newer(nameOf(folder), Long.parseLong(format.group(1)));
        }
        Matcher revision = REVISION.matcher(text);
        if (!format.lookingAt() || !revision.region(format.end(), text.length()).lookingAt()) {
            throw new DamagedStore("its file " + STATE + " cannot be read");
        }
        return Long.parseLong(revision.group(1));
    }

    boolean isFull() {
        return folder.toFile().getUsableSpace() < LEAST_FREE_BYTES;
    }

    EntryTable table() {
        return table;
    }

    /** Stores the value, or deletes the key if the value is null. */
    void commit(String key, @Nullable String value, long revision) throws IOException {
        if (Files.size(folder.resolve(OBJECTS)) > 2 * table.bytes() + SPARE_BYTES) {
            compact();
        }
        table.commit(key, value, revision);
        acknowledge(revision);
    }

    // MVStore reuses the space of a commit only once all of it is outdated, so one small object can hold megabytes.
    private void compact() throws IOException {
        Path compacted = folder.resolve(COMPACTED);
        Files.deleteIfExists(compacted);
        try {
            table.copyTo(compacted);
            table.close();
            Files.move(compacted, folder.resolve(OBJECTS), StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(compacted);
        }
        syncNames();
        table = EntryTable.in(folder.resolve(OBJECTS), table.revision());
    }

    // A new file is durable only once its folder is synced too.
    private void syncNames() throws IOException {
        try (FileChannel names = FileChannel.open(folder)) {
            names.force(true);
        } catch (AccessDeniedException onWindows) {
            // Windows cannot open a folder, and needs no such sync.
        }
    }

    /** Records the revision without a sync: after a power cut the record may be behind the objects, but never ahead. */
    private void acknowledge(long revision) throws IOException {
        state.write(
                StandardCharsets.UTF_8.encode(
                        String.format(Locale.ROOT, "format %d\nrevision %018d\n", Store.FORMAT, revision)),
                0);
        stampsOfOwnWrite = stamps();
    }

    private static UnusableStore inUse(Path folder) {
        return new UnusableStore(
                nameOf(folder) + " is in use by another process; stop that process, or name another folder");
    }

    String describe(DamagedStore damage) {
        return describe(folder, damage);
    }

    private static String describe(Path folder, DamagedStore damage) {
        return nameOf(folder) + " is damaged: " + damage.getMessage()
                + "; restore it from a copy, or name another folder";
    }

    private static String nameOf(Path folder) {
        return "the data folder " + quoted(folder.toString());
    }

    @Override
    public void close() {
        table.close();
        IOUtils.closeQuietly(state);
    }
}
