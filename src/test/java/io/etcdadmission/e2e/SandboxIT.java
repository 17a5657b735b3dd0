package io.etcdadmission.e2e;

import static io.etcdadmission.sandbox.store.ClusterKit.PROD;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.Fixtures;
import java.io.IOException;
import java.net.ConnectException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The sandbox as a person starts and uses it. */
@ExtendWith(KubeTools.class)
class SandboxIT {
    @AutoClose
    private static SandboxProcess sandbox;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        sandbox = SandboxProcess.start(folder, "--load=examples/dump.yaml");
    }

    @Test
    void theLinesThatItPrintsWork() throws Exception {
        String printed = sandbox.process().output();
        assertThat(printed).startsWith("Loaded 2 EtcdClusters").contains("It runs no etcd pods", "in memory");
        String lines = printed.lines().filter(line -> line.startsWith("  ")).collect(joining("\n"));
        assertThat(sandbox.shell("export KUBECONFIG=/dev/null\n" + lines).succeeded())
                .contains("[tls-off]", "demo scaled", "WORST-RULE")
                .containsPattern("demo +5 +Creating");
    }

    @Test
    void theManualsRehearsalGoesAsItSays() throws Exception {
        String manual = Files.readString(Path.of("docs/extension-api.md"));
        String shown =
                StringUtils.substringBetween(manual.substring(manual.indexOf("## The sandbox")), "```console\n", "```");
        StringBuilder seen = new StringBuilder();
        for (String command :
                shown.lines().filter(line -> line.startsWith("$ ")).toList()) {
            seen.append(command)
                    .append('\n')
                    .append(sandbox.shell(command.substring(2)).output());
        }
        assertThat(seen.toString().replaceAll("(?m) +$| +\\d+[yd]\\w*$", ""))
                .isEqualTo(shown.replaceAll("(?m) +\\d+[yd]\\w*$", ""));
    }

    @Test
    void reviewsAreServedAndAWaiverFollowsTheGroup() throws Exception {
        assertThat(sandbox.shell("kubectl create -f '"
                                + Path.of("examples/review.yaml").toAbsolutePath() + "' -o yaml")
                        .succeeded())
                .contains("allowed:");
        String create = "echo '"
                + Fixtures.cluster(
                        "{metadata: {name: nine, annotations: {admission.etcd.tkestack.io/waive: size-range}}, spec: {size: 9}}")
                + "' | kubectl create --dry-run=server -f - ";
        assertThat(sandbox.shell(create).succeeded()).contains("Warning: spec.size");
        assertThat(sandbox.shell(create + "--as dev --as-group developers").failed())
                .contains("[size-range]");
        sandbox.shell(create + "--as dev --as-group system:masters").succeeded();
    }

    @Test
    void whatItLacksIsSaidPlainly() throws Exception {
        String object = "echo '" + Fixtures.cluster("metadata: {name: plain}") + "' | ";
        assertThat(sandbox.shell(object + "kubectl apply --server-side -f -").failed())
                .contains("apply without --server-side");
        assertThat(sandbox.shell("kubectl create namespace prod").failed()).contains("treats every one as existing");
        assertThat(sandbox.shell(
                                object
                                        + "kubectl apply -f -; kubectl -n prod delete etcd plain --cascade=foreground --timeout=60s")
                        .succeeded())
                .contains("deleted");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Host: localhost:1                                   | 200
            Host: [::1]                                         | 200
            Host: 127.0.0.1:9\\nOrigin: http://127.0.0.1:9      | 200
            Host: sandbox.example                               | 403
            Host: 127.0.0.1.sandbox.example                     | 403
            Host: localhost.sandbox.example:80                  | 403
            Host: 127.0.0.1:9\\nOrigin: https://sandbox.example | 403
            Host: 127.0.0.1:9\\nOrigin: http://127.0.0.1:3000   | 403
            Host: 127.0.0.1:9\\nOrigin: null                    | 403
            """)
    void aForeignHostOrOriginIsRefusedOnEveryPath(String headers, int code) throws IOException {
        for (String path : List.of(PROD, "/api", "/version", "/healthz")) {
            try (Socket socket =
                    new Socket(sandbox.url().getHost(), sandbox.url().getPort())) {
                socket.getOutputStream()
                        .write(("GET " + path + " HTTP/1.1\r\nConnection: close\r\n" + headers.replace("\\n", "\r\n")
                                        + "\r\n\r\n")
                                .getBytes(UTF_8));
                String answer = new String(socket.getInputStream().readAllBytes(), UTF_8);
                assertThat(answer).startsWith("HTTP/1.1 " + code);
                assertThat(answer.contains("\"reason\":\"Forbidden\"")).isEqualTo(code == 403);
            }
        }
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void itListensOnOneLoopbackAddressAlone() {
        // On Linux this is loopback too, and reaches a socket that is bound to every address.
        assertThatThrownBy(() -> new Socket("127.0.0.2", sandbox.url().getPort()).close())
                .isInstanceOf(ConnectException.class);
    }

    @Test
    void aWatcherThatDoesNotReadIsDroppedWhileOthersGoOn() throws Exception {
        String path = PROD.replace("prod", "busy");
        sandbox.send("POST", path, Fixtures.cluster("metadata: {namespace: busy}"))
                .succeeded();
        int writes = 250;
        try (Stream<JsonNode> slow = sandbox.watch(path, "");
                Stream<JsonNode> fast = sandbox.watch(path, "")) {
            Iterator<JsonNode> following = fast.iterator();
            following.next();
            for (int i = 0; i < writes; i++) {
                JsonNode written = sandbox.send(
                                "PATCH",
                                path + "/orders",
                                "{\"metadata\":{\"annotations\":{\"a\":\"" + i + "x".repeat(200_000) + "\"}}}")
                        .succeeded();
                assertThat(following.next().get("object")).isEqualTo(written);
            }
            // It ends with a 410, or its connection has been cut by now.
            List<Integer> codes = new ArrayList<>();
            Throwable cut = catchThrowable(() ->
                    slow.forEach(event -> codes.add(event.at("/object/code").asInt())));
            assertThat(codes).hasSizeLessThan(writes);
            assertThat(cut != null || codes.contains(410)).isTrue();
        }
    }

    @Test
    void watchersThatHaveLeftMakeRoom() throws Exception {
        for (int i = 0; i < 200; i++) {
            sandbox.process().awaitUntil(() -> {
                try (Socket socket =
                        new Socket(sandbox.url().getHost(), sandbox.url().getPort())) {
                    socket.getOutputStream()
                            .write(("GET " + PROD.replace("prod", "quiet")
                                            + "?watch=true HTTP/1.1\r\nHost: localhost\r\n\r\n")
                                    .getBytes(UTF_8));
                    return new String(socket.getInputStream().readNBytes(12), UTF_8).equals("HTTP/1.1 200");
                }
            });
        }
        sandbox.get(PROD).succeeded();
    }

    @Test
    void itStopsOnASignalWithAWatchOpenAndStartsAgainOnItsFolder(@TempDir Path folder) throws Exception {
        String[] flags = {"--data-dir=" + folder.resolve("data"), "--load=examples/dump.yaml", "--profile=compatible"};
        try (SandboxProcess first = SandboxProcess.start(folder, flags);
                Stream<JsonNode> events = first.watch(PROD, "fieldSelector=metadata.name=orders")) {
            assertThat(first.shell(
                                    "kubectl config set-context --current --namespace prod; kubectl scale etcd orders --replicas 1")
                            .succeeded())
                    .contains("Warning:", "scaled");
            first.process().terminate();
            assertThat(events.map(event -> event.get("type").asText())).containsExactly("ADDED", "MODIFIED");
            assertThat(first.process().awaitExit(Child.PATIENCE).output()).doesNotContain("WARN", "ERROR");
        }
        try (SandboxProcess second = SandboxProcess.start(folder, flags)) {
            assertThat(second.process().output()).contains("Loaded 0 EtcdClusters", "Kept 2 stored");
            assertThat(second.get(PROD + "/orders").json().at("/spec/size").asInt())
                    .isEqualTo(1);
        }
    }

    @Test
    void aStartThatFailsSaysWhyInOneLine(@TempDir Path folder) throws Exception {
        assertThat(SandboxProcess.run(folder, "--port=" + sandbox.url().getPort())
                        .failed())
                .hasLineCount(1)
                .contains("is in use", "--port");
        Path nameless = Files.writeString(
                folder.resolve("a.json"),
                Fixtures.cluster("metadata: {name: null}").toString());
        Child.Result refused = SandboxProcess.run(folder, "--load=" + nameless);
        assertThat(refused.output()).hasLineCount(1).contains("a.json:1: the EtcdCluster has no name");
        assertThat(refused.exitCode()).isEqualTo(2);
        assertThat(folder.resolve("kubeconfig")).doesNotExist();
    }
}
