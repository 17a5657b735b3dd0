package io.etcdadmission.e2e;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The packaged jar. */
final class Jar {
    static final Path FILE = Path.of("target/etcd-admission.jar").toAbsolutePath();
    static final Path JAVA = Path.of(System.getProperty("java.home"), "bin", "java");

    // Without the optimising compiler and the collector's threads, a short run takes half the CPU.
    static final List<String> QUICK_JAVA = List.of(JAVA.toString(), "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");

    private Jar() {}

    static List<String> command(List<String> jvmOptions) {
        return Stream.of(QUICK_JAVA, jvmOptions, assertDoesNotThrow(UnpackedJar::arguments))
                .flatMap(List::stream)
                .toList();
    }

    /** Starts the one file itself, which is slower. */
    static List<String> packed(List<String> jvmOptions) {
        return Stream.of(QUICK_JAVA, jvmOptions, List.of("-jar", FILE.toString()))
                .flatMap(List::stream)
                .toList();
    }

    /** Runs a script in which {@code $EA} starts the jar. */
    static Child.Result shell(String script, Map<String, String> variables) throws IOException, InterruptedException {
        Map<String, String> all = new HashMap<>(variables);
        all.put("EA", String.join(" ", command(List.of("-Xmx256m"))));
        try (Child shell = Child.start(List.of("sh", "-ec", script), all, Path.of(""))) {
            return shell.awaitExit(Child.PATIENCE);
        }
    }

    /** The same, with a terminal for all three streams. It needs util-linux. */
    static Child.Result onTerminal(String script, Map<String, String> variables)
            throws IOException, InterruptedException {
        Map<String, String> all =
                new HashMap<>(Map.of("TERM", "xterm", "NO_COLOR", "", "SHELL", "/bin/sh", "SCRIPT", script));
        all.putAll(variables);
        return shell("script --quiet --return --command \"$SCRIPT\" /dev/null", all);
    }
}
