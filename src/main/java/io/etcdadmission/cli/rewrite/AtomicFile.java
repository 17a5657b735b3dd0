package io.etcdadmission.cli.rewrite;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.UUID;

/** Replaces a file's content in one step, so that neither a crash nor a full disk leaves half of it. */
final class AtomicFile {
    private AtomicFile() {}

    /** Fails with an {@link Unwritable} unless the file still holds the expected bytes. A link is followed, and stays. */
    static void replace(Path file, byte[] expected, byte[] content) throws Unwritable {
        if (!Files.isRegularFile(file)) {
            throw new Unwritable("it is not a regular file; use --diff");
        }
        if (!Files.isWritable(file)) {
            throw new Unwritable("you may not write it; check its permissions");
        }
        try {
            Path target = file.toRealPath();
            Path draft = target.resolveSibling(".etcd-admission-" + UUID.randomUUID() + ".tmp");
            try {
                // The copy has the file's mode and, as far as the user may give them, its owner and group.
                Files.copy(target, draft, StandardCopyOption.COPY_ATTRIBUTES);
                Files.write(draft, content, StandardOpenOption.TRUNCATE_EXISTING, StandardOpenOption.DSYNC);
                if (!Arrays.equals(Files.readAllBytes(target), expected)) {
                    throw new Unwritable("it has changed since it was read; run the command again");
                }
                Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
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
}
