package io.etcdadmission.source.repository;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.io.function.IORunnable;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/** Runs the user's programs, never through a shell, and keeps what they write until it is closed or interrupted. */
public final class Workspace implements AutoCloseable {

    private static final int MOST_MINUTES = 5;

    /** What a program has left: its output, which may be large, and its errors. */
    public record Outcome(boolean isSuccess, Path output, String errors) {

        String text() throws IOException {
            return new String(Files.readAllBytes(output), UTF_8);
        }
    }

    private final Thread onSignal = new Thread(() -> Uncheck.run(this::remove));

    // Made on first use, as most runs need none.
    private @Nullable Path root;

    private @Nullable Process running;
    private boolean isRemoved;

    public synchronized Path newFolder() throws IOException {
        requireInPlace();
        if (root == null) {
            Runtime.getRuntime().addShutdownHook(onSignal);
            root = Files.createTempDirectory("etcd-admission").toRealPath();
        }
        return Files.createTempDirectory(root, "");
    }

    /** Writes into one of the folders. The program runs on after a signal, and must not bring back what is removed. */
    public synchronized void write(IORunnable writing) throws IOException {
        requireInPlace();
        writing.run();
    }

    private void requireInPlace() {
        if (isRemoved) {
            throw new RepositoryFailure("the check was interrupted");
        }
    }

    private synchronized Process start(ProcessBuilder program) throws IOException {
        requireInPlace();
        Process process = program.start();
        running = process;
        return process;
    }

    /** Empty when the program is not installed. */
    public Optional<Outcome> run(ProcessBuilder program) throws IOException {
        Path folder = newFolder();
        Path output = folder.resolve("output");
        Path errors = folder.resolve("errors");
        // kustomize clones remote bases there, and leaves them behind when it is stopped.
        program.environment().put("TMPDIR", folder.toString());
        Process process;
        try {
            process = start(program.redirectOutput(output.toFile()).redirectError(errors.toFile()));
        } catch (IOException notInstalled) {
            return Optional.empty();
        }
        process.getOutputStream().close();
        if (process.onExit()
                .completeOnTimeout(process, MOST_MINUTES, TimeUnit.MINUTES)
                .join()
                .isAlive()) {
            stop(process);
            throw new RepositoryFailure(program.command().get(0) + " has not ended within " + MOST_MINUTES
                    + " minutes; run it yourself to see what it waits for");
        }
        return Optional.of(
                new Outcome(process.exitValue() == 0, output, new String(Files.readAllBytes(errors), UTF_8).strip()));
    }

    private static void stop(Process process) {
        List<ProcessHandle> descendants = process.descendants().toList();
        process.destroyForcibly();
        descendants.forEach(ProcessHandle::destroyForcibly);
        process.onExit().join();
    }

    private synchronized void remove() throws IOException {
        if (running != null && running.isAlive()) {
            stop(running);
        }
        if (root != null && !isRemoved) {
            PathUtils.deleteDirectory(root);
        }
        isRemoved = true;
    }

    @Override
    public void close() throws IOException {
        remove();
        try {
            Runtime.getRuntime().removeShutdownHook(onSignal);
        } catch (IllegalStateException ignored) {
            // A signal has started the hook already.
        }
    }
}
