package io.etcdadmission.e2e;

import static io.etcdadmission.Fixtures.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.Fixtures;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;

/** The packaged jar's sandbox, on a free port, with its files in a folder of its own. */
record SandboxProcess(Child process, URI url, Path folder) implements AutoCloseable {
    private static final Pattern SERVING = Pattern.compile("(?s)serving on (\\S+).*etcdclusterreports");
    private static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    record Reply(int code, JsonNode json) {
        JsonNode succeeded() {
            assertThat(code).as("%s", json).isIn(200, 201);
            return json;
        }
    }

    static SandboxProcess start(Path folder, String... flags) throws IOException {
        Child process = Child.start(command(folder, flags));
        process.awaitUntil(() -> SERVING.matcher(process.output()).find());
        return new SandboxProcess(
                process,
                URI.create(SERVING.matcher(process.output())
                        .results()
                        .findFirst()
                        .orElseThrow()
                        .group(1)),
                folder);
    }

    /** For one that does not start. */
    static Child.Result run(Path folder, String... flags) throws IOException, InterruptedException {
        return Child.run(command(folder, flags), "");
    }

    private static List<String> command(Path folder, String... flags) {
        // As the image would start it.
        List<String> command = new ArrayList<>(
                Jar.command(List.of("-Xmx224m", "-XX:+ExitOnOutOfMemoryError", "-Dspring.aot.enabled=true")));
        command.addAll(List.of("sandbox", "--port=0", "--write-kubeconfig=" + folder.resolve("kubeconfig")));
        command.addAll(List.of(flags));
        return command;
    }

    /** Runs commands with kubectl on PATH, and pointed here. */
    Child.Result shell(String script) throws IOException, InterruptedException {
        return KubeTools.shell(script, folder.resolve("kubeconfig"), folder);
    }

    Reply get(String path) throws IOException, InterruptedException {
        return send("GET", path, "");
    }

    Reply send(String method, String path, Object body) throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(url.resolve(path))
                .timeout(Child.PATIENCE)
                .header("Content-Type", method.equals("PATCH") ? "application/merge-patch+json" : "application/json")
                .method(method, HttpRequest.BodyPublishers.ofString(body.toString()))
                .build();
        HttpResponse<String> response = CLIENT.send(request, HttpResponse.BodyHandlers.ofString());
        return new Reply(response.statusCode(), json(response.body()));
    }

    /** Returns once the watch has begun. It is read only as far as the stream is. */
    Stream<JsonNode> watch(String path, String query) throws IOException, InterruptedException {
        HttpResponse<InputStream> response = CLIENT.send(
                HttpRequest.newBuilder(url.resolve(path + "?watch=true&timeoutSeconds=120&" + query))
                        .build(),
                HttpResponse.BodyHandlers.ofInputStream());
        assertThat(response.statusCode()).isEqualTo(200);
        return new BufferedReader(new InputStreamReader(response.body(), UTF_8))
                .lines()
                .map(Fixtures::json)
                .onClose(() -> IOUtils.closeQuietly(response.body()));
    }

    @Override
    public void close() {
        process.close();
    }
}
