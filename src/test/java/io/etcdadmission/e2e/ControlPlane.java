package io.etcdadmission.e2e;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.UUID;

/** A real etcd and kube-apiserver on loopback, for tests extended with {@link KubeTools}. No pod ever runs. */
final class ControlPlane implements AutoCloseable {
    private final Path folder;
    private final Path kubeconfig;
    private final Deque<Child> processes = new ArrayDeque<>();

    private ControlPlane(Path folder) {
        this.folder = folder;
        this.kubeconfig = folder.resolve("kubeconfig");
    }

    static ControlPlane start(Path folder) throws Exception {
        ControlPlane plane = new ControlPlane(folder);
        plane.startApiServer(plane.startEtcd());
        return plane;
    }

    /** Runs kubectl as an administrator. */
    Child.Result kubectl(String... arguments) throws IOException, InterruptedException {
        return kubectlWith("", arguments);
    }

    /** Runs kubectl on a manifest, which it reads with {@code -f -}. */
    Child.Result kubectlOn(Object manifest, String... arguments) throws IOException, InterruptedException {
        List<String> all = new ArrayList<>(List.of(arguments));
        all.addAll(List.of("-f", "-"));
        return kubectlWith(manifest.toString(), all.toArray(String[]::new));
    }

    private Child.Result kubectlWith(String input, String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                KubeTools.path("kubectl"), "--kubeconfig=" + kubeconfig, "--cache-dir=" + folder.resolve("kubectl")));
        command.addAll(List.of(arguments));
        return Child.run(command, input);
    }

    private String startEtcd() throws IOException {
        String client = "http://127.0.0.1:" + Child.freePort();
        String peer = "http://127.0.0.1:" + Child.freePort();
        processes.push(Child.start(List.of(
                KubeTools.path("etcd"),
                "--data-dir=" + folder.resolve("etcd"),
                "--unsafe-no-fsync",
                "--listen-client-urls=" + client,
                "--advertise-client-urls=" + client,
                "--listen-peer-urls=" + peer,
                "--initial-advertise-peer-urls=" + peer,
                "--initial-cluster=default=" + peer)));
        return client;
    }

    private void startApiServer(String etcd) throws Exception {
        TestCertificate serving = TestCertificate.writeTo(folder.resolve("pki"));
        String token = UUID.randomUUID().toString();
        int port = Child.freePort();
        Files.writeString(kubeconfig, """
                apiVersion: v1
                kind: Config
                clusters: [{name: test, cluster: {server: "https://127.0.0.1:%d", certificate-authority-data: "%s"}}]
                users: [{name: admin, user: {token: "%s"}}]
                contexts: [{name: test, context: {cluster: test, user: admin}}]
                current-context: test
                """.formatted(port, serving.caBundle(), token));
        List<String> command = new ArrayList<>(List.of(
                KubeTools.path("kube-apiserver"),
                "--etcd-servers=" + etcd,
                "--bind-address=127.0.0.1",
                "--advertise-address=127.0.0.1",
                "--secure-port=" + port,
                // The default reconciler refuses a loopback address.
                "--endpoint-reconciler-type=none",
                "--service-cluster-ip-range=127.0.64.0/24",
                "--authorization-mode=RBAC",
                "--token-auth-file=" + Files.writeString(folder.resolve("tokens"), token + ",admin,1,system:masters\n"),
                "--service-account-issuer=https://localhost",
                "--service-account-key-file=" + serving.key(),
                "--service-account-signing-key-file=" + serving.key()));
        command.addAll(serving.flags());
        Child apiServer = Child.start(command);
        processes.push(apiServer);
        apiServer.awaitUntil(() -> kubectl("get", "--raw=/readyz").exitCode() == 0
                && kubectl("get", "namespace", "default").exitCode() == 0);
    }

    @Override
    public void close() {
        processes.forEach(Child::close);
    }
}
