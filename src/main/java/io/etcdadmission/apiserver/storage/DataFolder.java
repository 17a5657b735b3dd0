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
import java.nio.file.StandardOpenOption;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.h2.mvstore.DataUtils;
import org.h2.mvstore.MVStoreException;

/**
 * The embedded store's two files, locked and checked. MVStore opens a truncated file as if it were an older, intact
 * one, so the state file records which revision the objects file must have reached.
 */
final class DataFolder implements AutoCloseable {
    private static final String OBJECTS = "objects.mv";
    private static final String STATE = "state";
    private static final Pattern FORMAT = Pattern.compile("format (\\d{1,9})\\R");
    private static final Pattern REVISION = Pattern.compile("revision (\\d{18})\\R");
    private static final int MAX_STATE_BYTES = 1024;
    // About what the commit of one small object appends.
    private static final int LEAST_FREE_BYTES = 64 * 1024;

    private final Path folder;
    private final FileChannel state;
    private final EntryTable table;

    private DataFolder(Path folder, FileChannel state) throws IOException {
        this.folder = folder;
        this.state = state;
        if (state.tryLock() == null) {
            throw inUse(folder);
        }
        Path objects = folder.resolve(OBJECTS);
        boolean hasObjects = Files.exists(objects) && Files.size(objects) > 0;
        long acknowledged = state.size() == 0 && !hasObjects ? 0 : readState(folder);
        if (!hasObjects && acknowledged > 0) {
            throw damaged(folder, OBJECTS + " is missing or empty");
        }
        if (hasObjects) {
            verify(folder, acknowledged);
        } else {
            acknowledge(0);
            state.force(true);
        }
        table = EntryTable.in(objects);
        // A new file is durable only once its folder is synced too.
        try (FileChannel names = FileChannel.open(folder)) {
            names.force(true);
        } catch (AccessDeniedException onWindows) {
            // Windows cannot open a folder, and needs no such sync.
        }
    }

    static DataFolder open(Path folder) {
        FileChannel state = null;
        try {
            Files.createDirectories(folder);
            if (Files.exists(folder.resolve(OBJECTS)) && !Files.exists(folder.resolve(STATE))) {
                throw damaged(folder, "its file " + STATE + " is missing");
            }
            state = FileChannel.open(
                    folder.resolve(STATE),
                    StandardOpenOption.CREATE,
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE);
            DataFolder opened = new DataFolder(folder, state);
            state = null;
            return opened;
        } catch (OverlappingFileLockException e) {
            throw inUse(folder);
        } catch (IOException | MVStoreException e) {
            throw new UnusableStore(nameOf(folder) + " cannot be used (" + UserText.oneLine(e.toString())
                    + "); name a folder that you may write to");
        } finally {
            IOUtils.closeQuietly(state);
        }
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
            throw damaged(folder, "its file " + STATE + " cannot be read");
        }
        return Long.parseLong(revision.group(1));
    }

    private static void verify(Path folder, long acknowledged) {
        long revision;
        try {
            revision = EntryTable.verify(folder.resolve(OBJECTS));
        } catch (EntryTable.Damaged e) {
            throw damaged(folder, String.valueOf(e.getMessage()));
        } catch (RuntimeException | AssertionError | OutOfMemoryError | StackOverflowError e) {
            // MVStore believes the lengths and positions that it reads, so damage can show as any of these.
            boolean isLocked =
                    e instanceof MVStoreException known && known.getErrorCode() == DataUtils.ERROR_FILE_LOCKED;
            throw isLocked ? inUse(folder) : damaged(folder, OBJECTS + " cannot be read");
        }
        if (revision < acknowledged) {
            throw damaged(folder, "it ends at revision " + revision + ", but " + acknowledged + " was written");
        }
    }

    boolean isFull() {
        return folder.toFile().getUsableSpace() < LEAST_FREE_BYTES;
    }

    EntryTable table() {
        return table;
    }

    /** Records the revision without a sync: after a power cut the record may be behind the objects, but never ahead. */
    void acknowledge(long revision) throws IOException {
        state.write(
                StandardCharsets.UTF_8.encode(
                        String.format(Locale.ROOT, "format %d\nrevision %018d\n", Store.FORMAT, revision)),
                0);
    }

    private static UnusableStore inUse(Path folder) {
        return new UnusableStore(
                nameOf(folder) + " is in use by another process; stop that process, or name another folder");
    }

    private static UnusableStore damaged(Path folder, String finding) {
        return new UnusableStore(
                nameOf(folder) + " is damaged: " + finding + "; restore it from a copy, or name another folder");
    }

    private static String nameOf(Path folder) {
        return "the data folder " + quoted(folder.toString());
    }

    @Override
    public void close() {
        IOUtils.closeQuietly(state);
    }
}
