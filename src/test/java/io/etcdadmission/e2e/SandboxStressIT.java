package io.etcdadmission.e2e;

import static io.etcdadmission.sandbox.store.ClusterKit.PROD;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.Fixtures;
import io.etcdadmission.apiserver.routing.Watches;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The sandbox on the image's heap, with many watchers or a store in trouble. */
@ExtendWith(KubeTools.class)
@SuppressWarnings("try") // closing etcd is the outage
class SandboxStressIT {
    @TempDir
    private Path folder;

    @AutoClose("shutdownNow")
    private final ExecutorService threads = Executors.newCachedThreadPool();

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void everyWatcherGetsALargeObject(boolean isInEtcd) throws Exception {
        try (EtcdServer etcd = new EtcdServer(folder, "http", "--unsafe-no-fsync");
                SandboxProcess sandbox = isInEtcd
                        ? SandboxProcess.start(folder, "--etcd-servers=" + etcd.url())
                        : SandboxProcess.start(folder)) {
            ObjectNode large = Fixtures.cluster("{}");
            ArrayNode env = large.withObject("/spec/template").putArray("env");
            IntStream.range(0, 10_000)
                    .forEach(i -> env.addObject().put("name", "V" + i).put("value", "x".repeat(92)));
            assertThat(large.toString()).hasSizeGreaterThan(1_190_000);

            // Half of them get it as a change, and half among the initial events.
            List<Future<Integer>> seen = new ArrayList<>();
            for (int watchers = 0; watchers < Watches.MAX_OPEN; watchers++) {
                if (watchers == Watches.MAX_OPEN / 2) {
                    sandbox.send("POST", PROD, large).succeeded();
                }
                seen.add(threads.submit(
                        watchers < Watches.MAX_OPEN / 2
                                ? readerOf(sandbox)
                                : () -> readerOf(sandbox).call()));
            }

            for (Future<Integer> variables : seen) {
                assertThat(variables.get()).isEqualTo(env.size());
            }
            assertThat(sandbox.process().isAlive()).isTrue();
        }
    }

    @Test
    void itIsNotReadyWhileEtcdIsDownOrFull() throws Exception {
        try (EtcdServer etcd = new EtcdServer(folder, "http", "--quota-backend-bytes=1000000");
                SandboxProcess sandbox = SandboxProcess.start(folder, "--etcd-servers=" + etcd.url())) {
            String version = sandbox.get(PROD)
                    .succeeded()
                    .at("/metadata/resourceVersion")
                    .asText();
            assertThat(readiness(sandbox.url())).isEqualTo("200 ok");
            assertThat(sandbox.get(PROD)
                            .succeeded()
                            .at("/metadata/resourceVersion")
                            .asText())
                    .isEqualTo(version);

            etcd.close();
            assertThat(readiness(sandbox.url())).startsWith("503 not ready: etcd is not available");
            etcd.start();
            sandbox.process().awaitUntil(() -> readiness(sandbox.url()).equals("200 ok"));

            assertThat(Child.run(
                                    List.of(KubeTools.path("etcdctl"), "--endpoints=" + etcd.url(), "put", "filler"),
                                    "x".repeat(1_100_000))
                            .failed())
                    .contains("space exceeded");
            sandbox.process().awaitUntil(() -> readiness(sandbox.url()).startsWith("503 not ready: etcd is full"));
        }
    }

    @Test
    void itIsNotReadyWhileItsDiskIsFull() throws Exception {
        assumeTrue(Jar.shell("unshare -rm true", Map.of()).exitCode() == 0, "this machine allows no mount namespace");
        Path disk = Files.createDirectory(folder.resolve("disk"));
        int port = Ports.free();
        List<String> command = new ArrayList<>(List.of(
                "unshare",
                "-rm",
                "sh",
                "-ec",
                "mount -t tmpfs -o size=1m none \"$0\"; echo $$ >\"$0.pid\"; exec \"$@\"",
                disk.toString()));
        command.addAll(Jar.command(List.of()));
        command.addAll(List.of(
                "sandbox",
                "--port=" + port,
                "--data-dir=" + disk,
                "--write-kubeconfig=" + folder.resolve("kubeconfig")));
        URI url = URI.create("http://127.0.0.1:" + port);
        try (Child sandbox = Child.start(command)) {
            sandbox.awaitUntil(() -> sandbox.output().contains("etcdclusterreports"));
            Path filler = Path.of(
                    "/proc/" + Files.readString(folder.resolve("disk.pid")).strip() + "/root" + disk, "filler");
            assertThat(readiness(url)).isEqualTo("200 ok");

            assertThatThrownBy(() -> Files.write(filler, new byte[2_000_000])).isInstanceOf(IOException.class);
            assertThat(readiness(url)).startsWith("503 not ready: the disk of the data folder is full");

            Files.delete(filler);
            assertThat(readiness(url)).isEqualTo("200 ok");
        }
    }

    @Test
    void itStartsThoughItsFirstCallToEtcdGetsNoAnswer() throws Exception {
        AtomicInteger connections = new AtomicInteger();
        try (EtcdServer etcd = new EtcdServer(folder, "http");
                TunnelProxy slow = new TunnelProxy(URI.create(etcd.url()).getPort(), caller -> {
                    if (connections.incrementAndGet() == 1) {
                        caller.getInputStream().readAllBytes();
                    }
                });
                SandboxProcess sandbox =
                        SandboxProcess.start(folder, "--etcd-servers=http://127.0.0.1:" + slow.port())) {
            assertThat(sandbox.send("POST", PROD, Fixtures.cluster("{}")).code())
                    .isEqualTo(201);
            assertThat(connections).hasValueGreaterThan(1);
        }
    }

    /** Opens a watch, and returns what counts the variables in its first event. */
    private static Callable<Integer> readerOf(SandboxProcess sandbox) throws Exception {
        Stream<JsonNode> events = sandbox.watch(PROD, "");
        return () ->
                events.findFirst().orElseThrow().at("/object/spec/template/env").size();
    }

    private static String readiness(URI sandbox) throws Exception {
        HttpResponse<String> answer = HttpClient.newHttpClient()
                .send(HttpRequest.newBuilder(sandbox.resolve("/readyz")).build(), HttpResponse.BodyHandlers.ofString());
        return answer.statusCode() + " " + answer.body();
    }
}
