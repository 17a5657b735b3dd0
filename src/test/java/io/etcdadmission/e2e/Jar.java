package io.etcdadmission.e2e;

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

    private Jar() {}

    static List<String> command(List<String> jvmOptions) {
        // Without the optimising compiler, a short run takes half the CPU.
        return Stream.of(
                        List.of(JAVA.toString(), "-XX:TieredStopAtLevel=1"),
                        jvmOptions,
                        List.of("-jar", FILE.toString()))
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
