package io.etcdadmission.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;

/** A process that a test started. What it prints is kept under {@code target/process-logs}. */
final class Child implements AutoCloseable {
    record Result(int exitCode, String output) {
        String succeeded() {
            assertThat(exitCode).as(output).isZero();
            return output;
        }

        String failed() {
            assertThat(exitCode).as(output).isNotZero();
            return output;
        }
    }

    // Only there to end a hung test.
    static final Duration PATIENCE = Duration.ofMinutes(2);

    private final Process process;
    private final Path log;

    private Child(Process process, Path log) {
        this.process = process;
        this.log = log;
    }

    static Child start(List<String> command) throws IOException {
        return start(command, Map.of(), Path.of(""));
    }

    static Child start(List<String> command, Map<String, String> variables, Path directory) throws IOException {
        Path folder = Files.createDirectories(Path.of("target/process-logs"));
        Path log = Files.createTempFile(folder, Path.of(command.get(0)).getFileName() + "-", ".log");
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
        // The JVM announces its options, etcd takes ETCD_* as flags, and KUBE* could lead to a real cluster.
        builder.environment()
                .keySet()
                .removeIf(name -> name.matches("ETCD_.*|KUBE.*|JAVA_TOOL_OPTIONS|JDK_JAVA_OPTIONS|_JAVA_OPTIONS"));
        builder.environment().putAll(variables);
        Process process = builder.directory(directory.toAbsolutePath().toFile()).start();
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
        return new Child(process, log);
    }

    static Result run(List<String> command, String input) throws IOException, InterruptedException {
        return run(command, input, PATIENCE);
    }

    static Result run(List<String> command, String input, Duration patience) throws IOException, InterruptedException {
        try (Child child = start(command)) {
            try (OutputStream stdin = child.process.getOutputStream()) {
                stdin.write(input.getBytes(StandardCharsets.UTF_8));
            }
            return child.awaitExit(patience);
        }
    }

    Result awaitExit(Duration patience) throws InterruptedException {
        assertThat(process.waitFor(patience.toSeconds(), TimeUnit.SECONDS))
                .as("exit; see %s", log)
                .isTrue();
        return new Result(process.exitValue(), output());
    }

    /** Waits for a condition, and fails at once if the process ends first. */
    void awaitUntil(Callable<Boolean> condition) {
        await("see " + log)
                .atMost(PATIENCE)
                .failFast(() -> assertThat(process.isAlive()).as(this::output).isTrue())
                .until(condition);
    }

    String output() {
        try {
            return new String(Files.readAllBytes(log), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    boolean isAlive() {
        return process.isAlive();
    }

    void terminate() {
        process.destroy();
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
