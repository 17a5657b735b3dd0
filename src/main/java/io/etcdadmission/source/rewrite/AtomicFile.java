package io.etcdadmission.source.rewrite;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Map;
import java.util.UUID;

/** Replaces a file's content in one step, so that neither a crash nor a full disk leaves half of it. Another user's file is written in place, which keeps its owner. */
final class AtomicFile {
    private AtomicFile() {}

    /** Fails with an {@link Unwritable} unless the file still holds the expected bytes. A link is followed, and stays. */
    static void replace(Path file, byte[] expected, byte[] content) throws Unwritable {

        try {
            Path target = file.toRealPath();
            Path draft = target.resolveSibling(".etcd-admission-" + UUID.randomUUID() + ".tmp");
            try {
                // The copy gets the file's owner, group and mode only if the user may give it all three.
                Files.copy(target, draft, StandardCopyOption.COPY_ATTRIBUTES);
                Files.write(draft, content, StandardOpenOption.TRUNCATE_EXISTING, StandardOpenOption.DSYNC);
                if (!Arrays.equals(Files.readAllBytes(target), expected)) {
                    throw new Unwritable("it has changed since it was read; run the command again");
                }
                if (ownershipOf(draft).equals(ownershipOf(target))) {
                    Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
                } else {
                    // Only root may give a file away. The draft has shown that the content fits on the disk, and
                    // deleting it frees that room again.
                    Files.delete(draft);
                    overwrite(target, content);
                }
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (AccessDeniedException e) {
            throw new Unwritable("you may not write in its folder; check the permissions");
        } catch (IOException e) {
            throw new Unwritable("it cannot be written: "
                    + (e instanceof FileSystemException known ? known.getReason() : e.getMessage()));
        }
    }

    private static Map<String, Object> ownershipOf(Path file) throws IOException {
        return file.getFileSystem().supportedFileAttributeViews().contains("posix")
                ? Files.readAttributes(file, "posix:owner,group,permissions")
                : Map.of();
    }

    private static void overwrite(Path file, byte[] content) throws IOException {
        try (RandomAccessFile open = new RandomAccessFile(file.toFile(), "rwd")) {
            open.write(content);
            open.setLength(content.length);
        }
    }

    static void requireWritable(Path file) throws Unwritable {
        if (!Files.isRegularFile(file)) {
            throw new Unwritable("it is not a regular file; use --diff");
        }
        if (!Files.isWritable(file)) {
            throw new Unwritable("you may not write it; check its permissions");
        }
    }
}
