package io.etcdadmission.e2e;

import static io.etcdadmission.Fixtures.yaml;
import static io.etcdadmission.sandbox.store.ClusterKit.PROD;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** The sandbox's stores under kills, rivals and outages. */
@ExtendWith(KubeTools.class)
@SuppressWarnings("try") // closing a process is the kill
class SandboxDurabilityIT {
    private static final String ORDERS = PROD + "/orders";
    private static final int WRITERS = 4;

    @TempDir
    private Path folder;

    @AutoClose("shutdownNow")
    private final ExecutorService threads = Executors.newCachedThreadPool();

    // By name, the count in the last write that was acknowledged.
    private final Map<String, Integer> acknowledged = new ConcurrentHashMap<>();

    @Test
    void aKillLosesNothingFromAFolder() throws Exception {
        String flag = "--data-dir=" + folder.resolve("data");
        for (int kills = 0; kills < Integer.getInteger("kills", 3); kills++) {
            try (SandboxProcess sandbox = SandboxProcess.start(folder, flag)) {
                assertHoldsWhatWasAcknowledged(sandbox);
                killAmidWrites(sandbox, sandbox::close);
            }
        }
        try (SandboxProcess sandbox = SandboxProcess.start(folder, flag)) {
            assertHoldsWhatWasAcknowledged(sandbox);
            Child.Result second = SandboxProcess.run(folder, flag);
            assertThat(second.output()).hasLineCount(1).contains("is in use by another process");
            assertThat(second.exitCode()).isEqualTo(1);
        }
    }

    @Test
    void aFolderThatIsDamagedWhileInUseIsNotServedAndNotChanged() throws Exception {
        String flag = "--data-dir=" + folder.resolve("data");
        Path objects = folder.resolve("data/objects.mv");
        byte[] damaged;
        try (SandboxProcess sandbox = SandboxProcess.start(folder, flag)) {
            for (int i = 0; i < 100; i++) {
                sandbox.send("POST", PROD, cluster("c" + i, 0)).succeeded();
            }
            assertThat(sandbox.shell("kubectl get --raw /readyz").succeeded()).isEqualTo("ok");
            damaged = Arrays.copyOf(Files.readAllBytes(objects), (int) Files.size(objects) / 3);
            Files.write(objects, damaged);

            assertThat(sandbox.shell("kubectl get --raw /readyz").failed()).contains("ServiceUnavailable");
            for (SandboxProcess.Reply reply : List.of(
                    sandbox.get(PROD), sandbox.get(PROD + "/c1"), sandbox.send("POST", PROD, cluster("new", 0)))) {
                assertThat(reply.code()).isEqualTo(503);
                assertThat(reply.json().get("message").asText()).contains("is damaged", "restore it from a copy");
            }
        }
        assertThat(SandboxProcess.run(folder, flag).failed()).hasLineCount(1).contains("is damaged");
        assertThat(objects).hasBinaryContent(damaged);
    }

    @Test
    void aKillOfTheSandboxAndOfEtcdLosesNothing() throws Exception {
        try (EtcdServer etcd = new EtcdServer(folder, "http")) {
            try (SandboxProcess sandbox = SandboxProcess.start(folder, "--etcd-servers=" + etcd.url())) {
                killAmidWrites(sandbox, () -> {
                    sandbox.close();
                    etcd.close();
                });
            }
            etcd.start();
            try (SandboxProcess sandbox = SandboxProcess.start(folder, "--etcd-servers=" + etcd.url())) {
                assertHoldsWhatWasAcknowledged(sandbox);
            }
        }
    }

    @Test
    void twoReplicasLoseNoUpdateAndTheirWatchersSeeEachOnceInOrder() throws Exception {
        int each = 40;
        try (EtcdServer etcd = new EtcdServer(folder, "http", "--unsafe-no-fsync");
                SandboxProcess one = SandboxProcess.start(folder, "--etcd-servers=" + etcd.url());
                SandboxProcess two = SandboxProcess.start(folder, "--etcd-servers=" + etcd.url())) {
            String start = "resourceVersion="
                    + one.send("POST", PROD, cluster("orders", 0))
                            .succeeded()
                            .at("/metadata/resourceVersion")
                            .asText();
            try (Stream<JsonNode> seenByOne = one.watch(PROD, start);
                    Stream<JsonNode> seenByTwo = two.watch(PROD, start)) {
                List<Callable<Void>> writers = new ArrayList<>();
                for (SandboxProcess replica : List.of(one, two)) {
                    writers.add(() -> increment(replica, each));
                    writers.add(() -> addLabels(replica, each));
                }
                for (Future<Void> writer : threads.invokeAll(writers)) {
                    writer.get();
                }
                JsonNode last = two.get(ORDERS).succeeded();
                assertThat(changesIn(last)).isEqualTo(4 * each);
                assertThat(countIn(last)).isEqualTo(2 * each);
                one.send("DELETE", ORDERS, "").succeeded();
                for (Stream<JsonNode> events : List.of(seenByOne, seenByTwo)) {
                    assertThat(events.takeWhile(
                                            event -> !event.get("type").asText().equals("DELETED"))
                                    .map(event -> changesIn(event.get("object"))))
                            .isEqualTo(
                                    IntStream.rangeClosed(1, 4 * each).boxed().toList());
                }
            }
        }
    }

    @Test
    void whileEtcdIsDownCallsAre503AndThenRecover() throws Exception {
        try (EtcdServer etcd = new EtcdServer(folder, "http");
                SandboxProcess sandbox = SandboxProcess.start(folder, "--etcd-servers=" + etcd.url())) {
            String start = "resourceVersion="
                    + sandbox.send("POST", PROD, cluster("orders", 0))
                            .succeeded()
                            .at("/metadata/resourceVersion")
                            .asText();
            try (Stream<JsonNode> events = sandbox.watch(PROD, start)) {
                etcd.close();
                assertThat(events.map(event -> event.get("type").asText() + " " + event.at("/object/code")))
                        .containsExactly("ERROR 503");
            }
            for (SandboxProcess.Reply reply : List.of(
                    sandbox.get(ORDERS),
                    sandbox.get(PROD),
                    sandbox.get(PROD + "?watch=true&" + start),
                    sandbox.get(ORDERS + "/report"),
                    sandbox.send("POST", PROD, cluster("other", 0)),
                    sandbox.send("PATCH", ORDERS, "{}"),
                    sandbox.send("DELETE", ORDERS, ""))) {
                assertThat(reply.code()).isEqualTo(503);
                assertThat(reply.json().get("message").asText()).startsWith("etcd is not available");
            }
            assertThat(sandbox.shell("kubectl api-resources").succeeded()).contains("etcdclusters");

            etcd.start();
            sandbox.process().awaitUntil(() -> sandbox.get(ORDERS).code() == 200);
            increment(sandbox, 1);
            try (Stream<JsonNode> events = sandbox.watch(PROD, start)) {
                assertThat(countIn(events.findFirst().orElseThrow().get("object")))
                        .isEqualTo(1);
            }
            assertThat(sandbox.get(PROD + "/other").code()).isEqualTo(404);
            assertThat(sandbox.process().output()).doesNotContain("Exception");
        }
    }

    @Test
    void overTlsEachSideChecksTheOther() throws Exception {
        TestCertificate authority = TestCertificate.writeTo(folder.resolve("ca"));
        TestCertificate server = authority.issue(folder.resolve("server"));
        TestCertificate client =
                authority.issue(folder.resolve("client"), TestCertificate.Subject.client("CN=sandbox"));
        try (EtcdServer etcd = new EtcdServer(
                folder,
                "https",
                "--cert-file=" + server.certificate(),
                "--key-file=" + server.key(),
                "--trusted-ca-file=" + authority.certificate(),
                "--client-cert-auth")) {
            String url = "--etcd-servers=" + etcd.url();
            String trust = "--etcd-cafile=" + authority.certificate();
            String certificate = "--etcd-certfile=" + client.certificate();
            String key = "--etcd-keyfile=" + client.key();
            // A member that is down is passed over.
            try (SandboxProcess sandbox = SandboxProcess.start(
                    folder,
                    url + ",https://127.0.0.1:" + Ports.free(),
                    trust,
                    certificate,
                    key,
                    "--etcd-prefix=/team/")) {
                sandbox.send("POST", PROD, cluster("orders", 0)).succeeded();
                increment(sandbox, 3);
                assertThat(sandbox.process().output()).contains("in etcd, under /team/.");
            }
            // No client certificate; an unknown authority; a name that the server's certificate lacks.
            for (String[] flags : new String[][] {
                {url, trust}, {url, certificate, key}, {url.replace("127.0.0.1", "localhost"), trust, certificate, key}
            }) {
                assertThat(SandboxProcess.run(folder, flags).failed())
                        .hasLineCount(1)
                        .contains("etcd is not available");
            }
        }
    }

    private void killAmidWrites(SandboxProcess sandbox, Runnable kill) throws Exception {
        int before = acknowledged.size();
        List<Future<?>> writers = Stream.<Future<?>>generate(() -> threads.submit(() -> writeUntilKilled(sandbox)))
                .limit(WRITERS)
                .toList();
        sandbox.process().awaitUntil(() -> acknowledged.size() > before + 30);
        kill.run();
        for (Future<?> writer : writers) {
            assertThatThrownBy(writer::get).hasCauseInstanceOf(IOException.class);
        }
    }

    private Void writeUntilKilled(SandboxProcess sandbox) throws Exception {
        for (int clusters = 0; clusters < 10_000; clusters++) {
            String name = "c" + UUID.randomUUID().toString().substring(0, 13);
            sandbox.send("POST", PROD, cluster(name, 0)).succeeded();
            acknowledged.put(name, 0);
            for (int count = 1; count <= 3; count++) {
                sandbox.send("PATCH", PROD + "/" + name, cluster(name, count)).succeeded();
                acknowledged.put(name, count);
            }
        }
        return null;
    }

    // The write that was in flight may be there too.
    private void assertHoldsWhatWasAcknowledged(SandboxProcess sandbox) throws Exception {
        Map<String, Integer> stored = sandbox.get(PROD)
                .succeeded()
                .get("items")
                .valueStream()
                .collect(toMap(item -> item.at("/metadata/name").asText(), SandboxDurabilityIT::countIn));
        acknowledged.forEach(
                (name, count) -> assertThat(stored.get(name)).as(name).isBetween(count, count + 1));
    }

    private static Void increment(SandboxProcess replica, int times) throws Exception {
        for (int done = 0, tries = 0; done < times; tries++) {
            JsonNode object = replica.get(ORDERS).succeeded();
            object.withObject("/metadata/annotations").put("count", "" + (countIn(object) + 1));
            int code = replica.send("PUT", ORDERS, object).code();
            assertThat(code).isIn(200, 409);
            assertThat(tries).isLessThan(10_000);
            done += code == 200 ? 1 : 0;
        }
        return null;
    }

    private static Void addLabels(SandboxProcess replica, int times) throws Exception {
        for (int i = 0; i < times; i++) {
            replica.send(
                            "PATCH",
                            ORDERS,
                            yaml("metadata: {labels: {l%d-%d: x}}"
                                    .formatted(replica.url().getPort(), i)))
                    .succeeded();
        }
        return null;
    }

    private static JsonNode cluster(String name, int count) {
        return Fixtures.cluster("metadata: {name: %s, annotations: {count: '%d'}}".formatted(name, count));
    }

    private static int countIn(JsonNode cluster) {
        return cluster.at("/metadata/annotations/count").asInt();
    }

    private static int changesIn(JsonNode cluster) {
        return countIn(cluster) + cluster.at("/metadata/labels").size();
    }
}
