package io.etcdadmission.cli.repository;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.etcdadmission.compatibility.Internal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;

/** Runs the user's programs, never through a shell, and keeps what they write until it is closed. */
@Internal
public final class Workspace implements AutoCloseable {

    private static final int MOST_MINUTES = 5;

    /** What a program has left: its output, which may be large, and its errors. */
    record Outcome(boolean isSuccess, Path output, String errors) {

        String text() throws IOException {
            return new String(Files.readAllBytes(output), UTF_8);
        }
    }

    // Made on first use, as most runs need none.
    private @Nullable Path root;

    Path newFolder() throws IOException {
        if (root == null) {
            root = Files.createTempDirectory("etcd-admission").toRealPath();
        }
        return Files.createTempDirectory(root, "");
    }

    /** Empty when the program is not installed. */
    Optional<Outcome> run(ProcessBuilder program) throws IOException {
        Path folder = newFolder();
        Path output = folder.resolve("output");
        Path errors = folder.resolve("errors");
        Process process;
        try {
            process = program.redirectOutput(output.toFile())
                    .redirectError(errors.toFile())
                    .start();
        } catch (IOException notInstalled) {
            return Optional.empty();
        }
        process.getOutputStream().close();
        if (process.onExit()
                .completeOnTimeout(process, MOST_MINUTES, TimeUnit.MINUTES)
                .join()
                .isAlive()) {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
            throw new RepositoryFailure(program.command().get(0) + " has not ended within " + MOST_MINUTES
                    + " minutes; run it yourself to see what it waits for");
        }
        return Optional.of(
                new Outcome(process.exitValue() == 0, output, new String(Files.readAllBytes(errors), UTF_8).strip()));
    }

    @Override
    public void close() throws IOException {
        if (root != null) {
            PathUtils.deleteDirectory(root);
        }
    }
}
