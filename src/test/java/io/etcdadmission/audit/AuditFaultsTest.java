package io.etcdadmission.audit;

import static io.etcdadmission.Fixtures.cluster;
import static io.etcdadmission.Fixtures.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import io.etcdadmission.CommandRun;
import io.etcdadmission.Fixtures;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Answers that a sound API server does not give. */
class AuditFaultsTest {
    private static final String LIST = "/apis/etcd.tkestack.io/v1alpha1/etcdclusters";

    private final Map<String, JsonNode> answers = new ConcurrentHashMap<>(
            Map.of(
                    "/api", yaml("{kind: APIVersions}"),
                    "/apis",
                            yaml(
                                    "{kind: APIGroupList, groups: [{name: etcd.tkestack.io, versions: [{version: v1alpha1}]}]}"),
                    "/apis/etcd.tkestack.io/v1alpha1",
                            yaml(
                                    "{kind: APIResourceList, resources: [{name: etcdclusters, kind: EtcdCluster, namespaced: true}]}")));

    private final Set<String> headers = ConcurrentHashMap.newKeySet();

    @TempDir
    Path folder;

    @Test
    void anAnswerThatIsNoListIsNotAnEmptyOne() throws IOException {
        answers.put(LIST, yaml("message: please log in"));
        assertThat(audit().onlyError()).contains("HTTP 200 and no Kubernetes object");
    }

    @Test
    void aSecretThatCannotBeReadIsAnErrorAndTheRestIsAudited() throws IOException {
        JsonNode naming = cluster("spec: {secure: {tls: {autoTLSCert: {externalCASecret: ca}}}}");
        answers.put(
                LIST,
                yaml("{kind: EtcdClusterList, items: [%s, %s]}"
                        .formatted(naming, cluster("{metadata: {name: b}, spec: {size: 9}}"))));
        answers.put(
                "/api/v1/namespaces/prod/secrets/ca", yaml("{kind: Status, code: 500, message: failed to decrypt}"));
        answers.put("/api/v1/namespaces/prod/pods/b-etcd-0", yaml("{kind: Status, code: 500}"));
        CommandRun run = audit();
        assertThat(run.err())
                .hasLineCount(2)
                .contains(
                        "prod/orders: Secret \"ca\"",
                        "is not checked",
                        "failed to decrypt",
                        "prod/b: its members are not checked");
        assertThat(run.out()).contains("2 checked, 2 denied");
        assertThat(run.exitCode()).isEqualTo(2);
    }

    @Test
    void aServerWithoutTlsGetsNoToken() throws IOException {
        answers.put(LIST, yaml("{kind: EtcdClusterList, items: []}"));
        assertThat(audit().exitCode()).isZero();
        assertThat(headers).contains("Accept").doesNotContain("Authorization");
    }

    private CommandRun audit() throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            headers.addAll(exchange.getRequestHeaders().keySet());
            JsonNode answer =
                    answers.getOrDefault(exchange.getRequestURI().getPath(), yaml("{kind: Status, code: 404}"));
            exchange.sendResponseHeaders(answer.path("code").asInt(200), 0);
            Fixtures.MAPPER.writeValue(exchange.getResponseBody(), answer);
        });
        server.start();
        try {
            Path kubeconfig = Files.writeString(folder.resolve("kubeconfig"), """
                    clusters: [{name: a, cluster: {server: "http://127.0.0.1:%d"}}]
                    contexts: [{name: a, context: {cluster: a, user: a}}]
                    users: [{name: a, user: {token: secret}}]
                    """.formatted(
                            server.getAddress().getPort()));
            return CommandRun.of("audit", "-A", "--allow-empty", "--kubeconfig", kubeconfig, "--context=a");
        } finally {
            server.stop(0);
        }
    }
}
