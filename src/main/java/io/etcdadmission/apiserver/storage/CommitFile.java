package io.etcdadmission.apiserver.storage;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Map;
import org.h2.mvstore.SFChunk;
import org.h2.mvstore.SingleFileStore;
import org.jspecify.annotations.Nullable;

/**
 * MVStore's file, in which each commit is one chunk of blocks. It is scanned for its last commit, as a normal open can
 * miss that if space was reused. MVStore's recovery mode scans too, but it also reads a damaged page as an empty one.
 */
final class CommitFile extends SingleFileStore {
    private static final int BLOCK = 4096;
    private static final int HEADER_BLOCKS = 2;

    private final boolean skipsLastCommit;
    private @Nullable SFChunk last;
    private long hiddenPosition = -1;

    CommitFile(Path file, boolean skipsLastCommit) {
        // A cache would hide damage to the file. Without one, MVStore sets no limit on the size of a page.
        super(Map.of("cacheSize", 0, "pageSplitSize", 16 * 1024));
        this.skipsLastCommit = skipsLastCommit;
        // The path is absolute, as H2 gives a special meaning to a ~ or a colon at the start.
        open(file.toAbsolutePath().toString(), false, null);
    }

    @Override
    protected void readStoreHeader(boolean recoveryMode) {
        // The search for a chunk goes backwards, and would never meet the end of the header.
        if (size() < HEADER_BLOCKS * BLOCK) {
            throw new DamagedStore(DataFolder.OBJECTS + " is cut short");
        }
        for (SFChunk chunk = discoverChunk(size() / BLOCK); chunk != null; chunk = discoverChunk(chunk.block)) {
            if (last == null || chunk.version > last.version) {
                last = chunk;
            }
        }
        if (skipsLastCommit && last != null) {
            hiddenPosition = last.block * BLOCK;
        }
        super.readStoreHeader(true);
        hiddenPosition = -1;
    }

    @Override
    public ByteBuffer readFully(@Nullable SFChunk chunk, long position, int length) {
        return position == hiddenPosition ? ByteBuffer.allocate(length) : super.readFully(chunk, position, length);
    }

    /** If the last commit was passed over, erases its header, because the next commit will get the same version. */
    void eraseUnfinishedCommit() {
        if (last == null || last.version == lastChunkVersion()) {
            return;
        }
        // Each commit is synced before the next one begins.
        if (last.version > lastChunkVersion() + 1) {
            throw new DamagedStore("its last writes cannot be read");
        }
        writeFully(last, last.block * BLOCK, ByteBuffer.allocate(BLOCK));
    }
}
