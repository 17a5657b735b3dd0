package io.etcdadmission.e2e;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The packaged jar, running on free loopback ports with a small heap. */
record WebhookProcess(Child process, URI url, URI metricsUrl) implements AutoCloseable {
    private static final Pattern SERVING = Pattern.compile("serving on (\\S+) .* metrics on port (\\d+)\\R");

    static WebhookProcess start(List<String> flags) throws IOException {
        Child process = Child.start(command(flags));
        process.awaitUntil(() -> SERVING.matcher(process.output()).find());
        Matcher serving = SERVING.matcher(process.output());
        serving.find();
        return new WebhookProcess(
                process, URI.create(serving.group(1)), URI.create("http://127.0.0.1:" + serving.group(2)));
    }

    static List<String> command(List<String> flags) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx160m",
                // An OutOfMemoryError that is caught and answered would otherwise go unnoticed.
                "-XX:+ExitOnOutOfMemoryError",
                "-jar",
                "target/etcd-admission.jar",
                "--bind-address=127.0.0.1",
                "--port=0",
                "--metrics-port=0"));
        command.addAll(flags);
        return command;
    }

    @Override
    public void close() {
        process.close();
    }
}
