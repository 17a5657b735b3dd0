package io.etcdadmission.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.Fixtures;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;

/** A StatefulSet of etcd in a namespace of its own. The real controller makes its pods, and the test plays the kubelet. */
final class PlayedEtcd {
    record Answer(int code, JsonNode body, List<String> warnings) {
        /** Returns the warnings. */
        String admitted() {
            assertThat(code).as(body.toString()).isBetween(200, 299);
            return String.join("\n", warnings);
        }

        /** Returns the message. */
        String refused(int expected) {
            assertThat(code).as(body.toString()).isEqualTo(expected);
            return body.get("message").asText();
        }
    }

    final String namespace = "etcd-" + UUID.randomUUID().toString().substring(0, 8);
    final String core = "/api/v1/namespaces/" + namespace;
    final String statefulSet = "/apis/apps/v1/namespaces/" + namespace + "/statefulsets/etcd";
    private final ControlPlane plane;
    private final HttpClient client;

    PlayedEtcd(ControlPlane plane) throws Exception {
        this.plane = plane;
        client = HttpClient.newBuilder()
                .sslContext(plane.certificate().trustingContext())
                .build();
        call("POST", "/api/v1/namespaces", "metadata: {name: " + namespace + "}")
                .admitted();
        await().until(() -> call("GET", core + "/serviceaccounts/default", "").code == 200);
    }

    /** The Service and the StatefulSet of the tests with real pods. A deleted pod goes at once, as no kubelet ends it. */
    String manifest(int size) throws IOException {
        return EtcdPods.ofSize(Files.readString(Path.of("src/test/pods/etcd.yaml")), size)
                .replace("NAMESPACE", namespace)
                .replace("GracePeriodSeconds: 10", "GracePeriodSeconds: 0");
    }

    PlayedEtcd start(int size) throws Exception {
        return start(manifest(size), IntStream.range(0, size).toArray());
    }

    PlayedEtcd start(String manifest, int... members) throws Exception {
        plane.kubectlOn(manifest, "apply").succeeded();
        for (int member : members) {
            bringUp(member);
        }
        return this;
    }

    /** Waits for the member's pod, puts it on the node of the same number, and makes it ready. */
    void bringUp(int member) {
        bringUp("etcd-" + member, "node-" + member);
    }

    void bringUp(String pod, String node) {
        await().atMost(Child.PATIENCE)
                .pollDelay(Duration.ZERO)
                .until(() -> call("GET", core + "/pods/" + pod, "").code == 200);
        call(
                "POST",
                core + "/pods/" + pod + "/binding",
                "{metadata: {name: " + pod + "}, target: {name: " + node + "}}");
        call("PATCH", core + "/persistentvolumeclaims/data-" + pod + "/status", "status: {phase: Bound}");
        setReady(pod, true);
    }

    void bringDown(int member) {
        setReady("etcd-" + member, false);
    }

    void setReady(String pod, boolean isReady) {
        call(
                        "PATCH",
                        core + "/pods/" + pod + "/status",
                        "status: {phase: Running, conditions: [{type: Ready, status: '%s'}], containerStatuses: [{name: etcd, ready: %s, state: {running: {}}}]}"
                                .formatted(isReady ? "True" : "False", isReady))
                .admitted();
    }

    Answer evict(int member) {
        return evict("etcd-" + member, "{}");
    }

    Answer evict(String pod, String options) {
        return call(
                "POST",
                core + "/pods/" + pod + "/eviction",
                "{apiVersion: policy/v1, kind: Eviction, metadata: {name: " + pod + "}, deleteOptions: " + options
                        + "}");
    }

    /** The path starts at the namespace, as in pods/etcd-0. */
    Answer delete(String path) {
        return call("DELETE", core + "/" + path, "");
    }

    Answer scale(int replicas) {
        return call("PATCH", statefulSet + "/scale", "spec: {replicas: " + replicas + "}");
    }

    String uidOf(int member) {
        return call("GET", core + "/pods/etcd-" + member, "")
                .body
                .at("/metadata/uid")
                .asText();
    }

    Child.Result kubectl(String command) throws Exception {
        return plane.shell("kubectl -n " + namespace + " " + command);
    }

    /** Runs the command that ends a line of a refusal. */
    void follow(String line) throws Exception {
        plane.shell(line.substring(line.indexOf("kubectl ")).replaceFirst(" \\[[a-z-]+]$", ""))
                .succeeded();
    }

    /** A PATCH is a merge patch. */
    Answer call(String method, String path, String yaml, String... headers) {
        HttpRequest.Builder request = plane.request(path)
                .header("Content-Type", method.equals("PATCH") ? "application/merge-patch+json" : "application/json")
                .method(
                        method,
                        HttpRequest.BodyPublishers.ofString(
                                yaml.isEmpty() ? "" : Fixtures.yaml(yaml).toString()));
        HttpResponse<String> response = client.sendAsync(
                        (headers.length == 0 ? request : request.headers(headers)).build(),
                        HttpResponse.BodyHandlers.ofString())
                .join();
        return new Answer(
                response.statusCode(),
                Fixtures.json(response.body()),
                response.headers().allValues("Warning"));
    }
}
