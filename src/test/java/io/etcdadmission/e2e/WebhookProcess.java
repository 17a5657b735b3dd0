package io.etcdadmission.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The packaged jar, running on loopback with a small heap, and on free ports unless its flags name others. */
record WebhookProcess(Child process, URI url, URI metricsUrl) implements AutoCloseable {
    private static final Pattern SERVING = Pattern.compile("serving on (\\S+) .* metrics on port (\\d+)\\D");
    // An OutOfMemoryError that is caught and answered would otherwise go unnoticed.
    private static final List<String> PLAIN = List.of("-Xmx160m", "-XX:+ExitOnOutOfMemoryError");
    // Less the AOT cache and its options, which JDK 17 lacks.
    private static final List<String> IMAGE = List.of(
            "-XX:+IgnoreUnrecognizedVMOptions",
            "@src/main/image/jvm.options",
            // The tests' class archive is made without them.
            "-XX:-UseCompactObjectHeaders",
            "-Detcd-admission.warm-up-cpu=0s",
            "-Dspring.aot.enabled=true");

    static WebhookProcess start(List<String> flags) throws IOException {
        return startWith(Jar.command(PLAIN), flags);
    }

    static WebhookProcess startAsInTheImage(List<String> arguments) throws IOException {
        return startAsInTheImage(arguments, Map.of());
    }

    static WebhookProcess startAsInTheImage(List<String> arguments, Map<String, String> variables) throws IOException {
        return await(Child.start(command(Jar.command(IMAGE), arguments), variables, Path.of("")));
    }

    static WebhookProcess startWith(List<String> launcher, List<String> arguments) throws IOException {
        return await(Child.start(command(launcher, arguments)));
    }

    private static WebhookProcess await(Child process) {
        process.awaitUntil(() -> SERVING.matcher(process.output()).find());
        Matcher serving = SERVING.matcher(process.output());
        serving.find();
        return new WebhookProcess(
                process, URI.create(serving.group(1)), URI.create("http://127.0.0.1:" + serving.group(2)));
    }

    static List<String> command(List<String> flags) {
        return command(Jar.command(PLAIN), flags);
    }

    private static List<String> command(List<String> launcher, List<String> arguments) {
        int flagsStart = arguments.indexOf("serve") + 1;
        return Stream.of(
                        launcher,
                        arguments.subList(0, flagsStart),
                        List.of("--bind-address=127.0.0.1", "--port=0", "--metrics-port=0"),
                        arguments.subList(flagsStart, arguments.size()))
                .flatMap(List::stream)
                .toList();
    }

    String metrics() throws IOException {
        try (InputStream text = metricsUrl.resolve("/metrics").toURL().openStream()) {
            return new String(text.readAllBytes(), StandardCharsets.UTF_8);
        }
    }

    /** The sum of the series whose name and labels start this way. There has to be one. */
    double metric(String start) throws IOException {
        List<String> series =
                metrics().lines().filter(line -> line.startsWith(start)).toList();
        assertThat(series).as(start).isNotEmpty();
        return series.stream()
                .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
                .sum();
    }

    @Override
    public void close() {
        process.close();
    }
}
