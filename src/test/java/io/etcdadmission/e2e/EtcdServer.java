package io.etcdadmission.e2e;

import static io.etcdadmission.Fixtures.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.Fixtures;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.IOUtils;

/** A real etcd of one member, on loopback. Closing it is kill -9, and it can be started again. */
final class EtcdServer implements AutoCloseable {
    private final String url;
    private final List<String> command;
    private Child process;

    EtcdServer(Path folder, String scheme, String... flags) throws IOException {
        url = scheme + "://127.0.0.1:" + Ports.free();
        String peer = "http://127.0.0.1:" + Ports.free();
        command = new ArrayList<>(List.of(
                KubeTools.path("etcd"),
                "--data-dir=" + folder.resolve("etcd"),
                "--listen-client-urls=" + url,
                "--advertise-client-urls=" + url,
                "--listen-peer-urls=" + peer,
                "--initial-advertise-peer-urls=" + peer,
                "--initial-cluster=default=" + peer));
        command.addAll(List.of(flags));
        start();
    }

    void start() throws IOException {
        process = Child.start(command);
        process.awaitUntil(() -> process.output().matches("(?s).*serving (insecure )?client (requests|traffic).*"));
    }

    String url() {
        return url;
    }

    /** Calls its JSON gateway. */
    JsonNode post(String path, String body) throws IOException, InterruptedException {
        HttpResponse<String> response = HttpClient.newHttpClient()
                .send(
                        HttpRequest.newBuilder(URI.create(url + path))
                                .POST(HttpRequest.BodyPublishers.ofString(body))
                                .build(),
                        HttpResponse.BodyHandlers.ofString());
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        return json(response.body());
    }

    int watchers() throws IOException {
        return Integer.parseInt(IOUtils.toString(URI.create(url + "/metrics"), UTF_8)
                .replaceFirst("(?s).*\netcd_debugging_mvcc_watcher_total (\\d+).*", "$1"));
    }

    void put(String key, String value) throws IOException, InterruptedException {
        post(
                "/v3/kv/put",
                Fixtures.MAPPER.writeValueAsString(Map.of("key", key.getBytes(UTF_8), "value", value.getBytes(UTF_8))));
    }

    void compact(Object revision) throws IOException, InterruptedException {
        post("/v3/kv/compaction", "{\"physical\": true, \"revision\": " + revision + "}");
    }

    void deleteRange(String first, String end) throws IOException, InterruptedException {
        post(
                "/v3/kv/deleterange",
                Fixtures.MAPPER.writeValueAsString(
                        Map.of("key", first.getBytes(UTF_8), "range_end", end.getBytes(UTF_8))));
    }

    @Override
    public void close() {
        process.close();
    }
}
