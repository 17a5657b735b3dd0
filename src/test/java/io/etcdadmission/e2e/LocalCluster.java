package io.etcdadmission.e2e;

import static java.util.stream.Collectors.joining;
import static org.awaitility.Awaitility.await;

import io.etcdadmission.Fixtures;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A real etcd of several members on loopback, which a test can bring into any state. */
final class LocalCluster implements AutoCloseable {
    final class Node {
        final String name = "etcd-" + nodes.size();
        final int client = Ports.free();
        final int peer = Ports.free();
        final int metrics = Ports.free();
        final Path data = folder.resolve(name);
        private final List<String> own = new ArrayList<>();
        private Child process;

        Node() throws IOException {}

        String url() {
            return scheme + "://127.0.0.1:" + client;
        }

        String peerUrl() {
            return scheme + "://127.0.0.1:" + peer;
        }

        /** The flags stay for its later starts. */
        void start(String... more) throws IOException {
            stop();
            own.addAll(List.of(more));
            List<String> command = new ArrayList<>(List.of(
                    binary,
                    "--name=" + name,
                    "--data-dir=" + data,
                    "--unsafe-no-fsync",
                    "--listen-client-urls=" + url(),
                    "--advertise-client-urls=" + url(),
                    "--listen-peer-urls=" + peerUrl(),
                    "--initial-advertise-peer-urls=" + peerUrl(),
                    "--listen-metrics-urls=http://127.0.0.1:" + metrics,
                    "--initial-cluster=" + initialCluster()));
            command.addAll(flags);
            command.addAll(own);
            process = Child.start(command);
        }

        void awaitServing() {
            process.awaitUntil(() -> process.output().matches("(?s).*serving (insecure )?client (requests|traffic).*"));
        }

        void stop() {
            if (process != null) {
                process.close();
            }
        }
    }

    final List<Node> nodes = new ArrayList<>();
    final TestCertificate authority;
    /** What the members serve, which a test may replace. */
    final Path serving;

    private final String binary;
    private final Path folder;
    private final String scheme;
    private final List<String> flags;
    private final List<String> clientFlags = new ArrayList<>();

    /** With TLS, every port but that for metrics wants a client certificate. */
    LocalCluster(String release, boolean hasTls, Path folder, String... flags) throws Exception {
        this.folder = folder;
        this.flags = new ArrayList<>(List.of(flags));
        binary = release.equals("3.4.16") ? KubeTools.path("etcd") : KubeTools.etcd35();
        scheme = hasTls ? "https" : "http";
        authority = TestCertificate.writeTo(folder.resolve("ca"), Duration.ofDays(400));
        serving = folder.resolve("serving");
        TestCertificate server = renew(Duration.ofDays(90));
        TestCertificate client = authority.issue(folder.resolve("client"));
        for (String prefix : hasTls ? List.of("--", "--peer-") : List.<String>of()) {
            this.flags.addAll(List.of(
                    prefix + "cert-file=" + server.certificate(),
                    prefix + "key-file=" + server.key(),
                    prefix + "trusted-ca-file=" + authority.certificate(),
                    prefix + "client-cert-auth"));
        }
        if (hasTls) {
            clientFlags.addAll(List.of(
                    "--cacert=" + authority.certificate(), "--cert=" + client.certificate(), "--key=" + client.key()));
        }
    }

    TestCertificate renew(Duration left) throws Exception {
        return authority.issue(serving, Duration.ofDays(-2), left);
    }

    LocalCluster start(int size) throws IOException {
        for (int i = 0; i < size; i++) {
            add();
        }
        for (Node node : nodes) {
            node.start();
        }
        nodes.forEach(Node::awaitServing);
        return this;
    }

    Node add() throws IOException {
        nodes.add(new Node());
        return node(nodes.size() - 1);
    }

    Node node(int index) {
        return nodes.get(index);
    }

    String initialCluster() {
        return nodes.stream().map(node -> node.name + "=" + node.peerUrl()).collect(joining(","));
    }

    String[] clientFlags() {
        return clientFlags.toArray(String[]::new);
    }

    Child.Result tryEtcdctl(String command, String input) throws IOException, InterruptedException {
        return Child.run(
                Stream.of(
                                List.of(KubeTools.path("etcdctl"), "--endpoints=" + node(0).url()),
                                clientFlags,
                                List.of(command.split(" ")))
                        .flatMap(List::stream)
                        .toList(),
                input);
    }

    /** Tries again, as etcd refuses a change of its members for some seconds after one has started. */
    String etcdctl(String command) {
        return await().atMost(Child.PATIENCE)
                .pollDelay(Duration.ZERO)
                .until(() -> tryEtcdctl(command, ""), result -> result.exitCode() == 0)
                .output();
    }

    /** Writes 200 kB, and tells whether etcd took them. */
    boolean write(String key) throws IOException, InterruptedException {
        return tryEtcdctl("put " + key, "x".repeat(200_000)).exitCode() == 0;
    }

    long revision() {
        return Fixtures.json(etcdctl("endpoint status -w json"))
                .at("/0/Status/header/revision")
                .asLong();
    }

    @Override
    public void close() {
        nodes.forEach(Node::stop);
    }
}
