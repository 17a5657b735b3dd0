package io.etcdadmission.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.etcdadmission.Fixtures;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An API server that is short of room, or has much to say. A real one cannot be made so within a test's time. */
@ExtendWith(KubeTools.class)
class BusyClusterIT {
    private static final String LIST = "/apis/etcd.tkestack.io/v1alpha1/etcdclusters";
    private static final Map<String, String> DISCOVERY = Map.of(
            "/api", "{kind: APIVersions}",
            "/apis", "{kind: APIGroupList, groups: [{name: etcd.tkestack.io, versions: [{version: v1alpha1}]}]}",
            "/apis/etcd.tkestack.io/v1alpha1",
                    "{kind: APIResourceList, resources: [{name: etcdclusters, kind: EtcdCluster, namespaced: true}]}");

    private HttpServer server;
    private Path kubeconfig;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            JsonNode answer = Fixtures.yaml(
                    DISCOVERY.getOrDefault(exchange.getRequestURI().getPath(), "{kind: Status, code: 403}"));
            exchange.sendResponseHeaders(answer.path("code").asInt(200), 0);
            Fixtures.MAPPER.writeValue(exchange.getResponseBody(), answer);
        });
        // Pods are asked for while a page is still being sent.
        server.setExecutor(call -> new Thread(call).start());
        server.start();
        kubeconfig = Files.writeString(
                folder.resolve("kubeconfig"), """
                clusters: [{name: a, cluster: {server: "http://127.0.0.1:%d"}}]
                contexts: [{name: a, context: {cluster: a}}]
                current-context: a
                """.formatted(server.getAddress().getPort()));
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    @ParameterizedTest
    @CsvSource({"1, 3, true", "0, 10, true", "0, 11, false"})
    void bothWaitAsTheyAreToldAndGiveUpAlike(int seconds, int refusals, boolean succeeds) throws Exception {
        List<Instant> calls = new CopyOnWriteArrayList<>();
        server.createContext(LIST, exchange -> {
            calls.add(Instant.now());
            if (calls.size() > refusals) {
                sendClusters(exchange, 1, 0);
            } else {
                exchange.getResponseHeaders().add("Retry-After", "" + seconds);
                exchange.sendResponseHeaders(429, -1);
                exchange.close();
            }
        });

        for (String command : List.of(KubeTools.path("kubectl") + " get --raw " + LIST, "$EA audit -A")) {
            calls.clear();
            Child.Result result = Jar.shell(command, Map.of("KUBECONFIG", kubeconfig.toString()));

            assertThat(result.exitCode() == 0).as(result.output()).isEqualTo(succeeds);
            assertThat(calls).as(command).hasSize(Math.min(refusals + 1, 11));
            assertThat(calls.get(refusals - 1)).isAfterOrEqualTo(calls.get(0).plusSeconds((refusals - 1L) * seconds));
        }
    }

    @Test
    void aPageLargerThanTheHeapIsAudited() throws Exception {
        server.createContext(LIST, exchange -> sendClusters(exchange, 250, 600_000));
        List<String> command = new ArrayList<>(Jar.command(List.of("-Xmx64m")));
        command.addAll(List.of("audit", "-A", "--kubeconfig=" + kubeconfig));

        assertThat(Child.run(command, "").succeeded()).contains("250 checked, 0 denied");
    }

    private static void sendClusters(HttpExchange exchange, int count, int padding) throws IOException {
        exchange.sendResponseHeaders(200, 0);
        Iterator<ObjectNode> items = IntStream.range(0, count)
                .mapToObj(i -> {
                    ObjectNode cluster = Fixtures.cluster("metadata: {name: c" + i + "}");
                    cluster.withObject("/spec/template")
                            .withArray("env")
                            .addObject()
                            .put("name", "NOTE")
                            .put("value", "x".repeat(padding));
                    return cluster;
                })
                .iterator();
        Fixtures.MAPPER.writeValue(exchange.getResponseBody(), Map.of("kind", "EtcdClusterList", "items", items));
    }
}
