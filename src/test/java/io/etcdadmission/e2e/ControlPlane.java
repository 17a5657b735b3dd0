package io.etcdadmission.e2e;

import io.etcdadmission.Fixtures;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.UUID;

/** A real etcd and kube-apiserver on loopback, for tests extended with {@link KubeTools}. No pod ever runs. */
final class ControlPlane implements AutoCloseable {
    private static final String CRD = "charts/etcd-admission/files/crd.yaml";

    private final Path folder;
    private final String token = UUID.randomUUID().toString();
    private final EtcdServer etcd;
    private final int port;
    private final TestCertificate serving;
    private final Path kubeconfig;
    private final Deque<Child> processes = new ArrayDeque<>();
    private List<String> apiServerCommand;
    private Child apiServer;

    private ControlPlane(Path folder) throws Exception {
        this.folder = folder;
        this.etcd = new EtcdServer(folder, "http", "--unsafe-no-fsync");
        this.port = Ports.free();
        this.serving = TestCertificate.writeTo(folder.resolve("pki"));
        this.kubeconfig = folder.resolve("kubeconfig");
    }

    static ControlPlane start(Path folder, String... apiServerFlags) throws Exception {
        ControlPlane plane = new ControlPlane(folder);
        plane.startApiServer(List.of(apiServerFlags));
        return plane;
    }

    /** Starts kube-controller-manager with these controllers alone. */
    Child startControllers(String... names) throws IOException {
        processes.push(Child.start(List.of(
                KubeTools.path("kube-controller-manager"),
                "--kubeconfig=" + kubeconfig,
                "--secure-port=0",
                "--leader-elect=false",
                "--use-service-account-credentials",
                "--controllers=" + String.join(",", names))));
        return processes.peek();
    }

    void installCrd() throws IOException, InterruptedException {
        kubectl("apply", "-f", CRD).succeeded();
        awaitCrd();
    }

    void awaitCrd() throws IOException, InterruptedException {
        kubectl("wait", "--for=condition=Established", "-f", CRD).succeeded();
    }

    /** As the example registers them. */
    void registerHooks(WebhookProcess webhook, TestCertificate certificate) throws IOException, InterruptedException {
        String configurations = Files.readString(Path.of("examples/webhooks.yaml"))
                .replace("https://127.0.0.1:8443", webhook.url().toString())
                .replace("CA_BUNDLE", certificate.caBundle());
        kubectlOn(configurations, "apply").succeeded();
        awaitBothHooks(webhook);
    }

    /** The API server learns of a webhook configuration a moment after storing it. */
    void awaitBothHooks(WebhookProcess webhook) {
        // Only the mutating hook can give this object a version, and only the validating one denies its size.
        Object probe = Fixtures.cluster("{metadata: {namespace: default}, spec: {size: 9, version: null}}");
        webhook.process()
                .awaitUntil(() ->
                        kubectlOn(probe, "create", "--dry-run=server").output().contains("[size-range]"));
    }

    /** Runs commands as a person would type them, with kubectl pointed at this server. */
    Child.Result shell(String script) throws IOException, InterruptedException {
        String kubectl = "kubectl() { '" + String.join("' '", kubectlCommand()) + "' \"$@\"; }\n";
        return Child.run(List.of("sh", "-ec", kubectl + script), "");
    }

    /** What happened to EtcdClusters, as one JSON object per line. */
    Path auditLog() {
        return folder.resolve("audit.log");
    }

    /** For more calls than kubectl could start. */
    HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create("https://" + address() + path))
                .header("Authorization", "Bearer " + token);
    }

    Path kubeconfig() {
        return kubeconfig;
    }

    /** The text of a kubeconfig for this server. The user is in YAML's flow style. */
    String kubeconfigFor(String user) throws IOException {
        return """
                apiVersion: v1
                kind: Config
                clusters: [{name: test, cluster: {server: "https://%s", certificate-authority-data: "%s"}}]
                users: [{name: test, user: %s}]
                contexts: [{name: test, context: {cluster: test, user: test}}]
                current-context: test
                """.formatted(address(), serving.caBundle(), user);
    }

    /** A kubeconfig of a new service account in {@code default}, which has no role yet. */
    Path kubeconfigOfAccount(String name) throws IOException, InterruptedException {
        kubectl("create", "serviceaccount", name).succeeded();
        String issued = kubectl("create", "token", name).succeeded().strip();
        return Files.writeString(folder.resolve(name + ".kubeconfig"), kubeconfigFor("{token: " + issued + "}"));
    }

    /** Discards etcd's history, as the API server does every five minutes. */
    void compact() throws IOException, InterruptedException {
        String written = kubectl(
                        "create", "configmap", UUID.randomUUID().toString(), "-o=jsonpath={.metadata.resourceVersion}")
                .succeeded();
        etcd.compact(written);
    }

    EtcdServer etcd() {
        return etcd;
    }

    String address() {
        return "127.0.0.1:" + port;
    }

    String token() {
        return token;
    }

    TestCertificate certificate() {
        return serving;
    }

    Child.Result helm(List<String> arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(KubeTools.path("helm"), "--kubeconfig=" + kubeconfig));
        command.addAll(arguments);
        return Child.run(command, "");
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
        List<String> command = new ArrayList<>(kubectlCommand());
        command.addAll(List.of(arguments));
        return Child.run(command, input);
    }

    private List<String> kubectlCommand() {
        return List.of(
                KubeTools.path("kubectl"), "--kubeconfig=" + kubeconfig, "--cache-dir=" + folder.resolve("kubectl"));
    }

    private void startApiServer(List<String> flags) throws Exception {
        Path auditPolicy = Files.writeString(folder.resolve("audit-policy.yaml"), """
                apiVersion: audit.k8s.io/v1
                kind: Policy
                rules: [{level: Metadata, omitStages: [RequestReceived], resources: [{group: etcd.tkestack.io}]}]
                """);
        Files.createFile(
                kubeconfig, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        Files.writeString(kubeconfig, kubeconfigFor("{token: " + token + "}"));
        List<String> command = new ArrayList<>(List.of(
                KubeTools.path("kube-apiserver"),
                "--etcd-servers=" + etcd.url(),
                "--bind-address=127.0.0.1",
                "--advertise-address=127.0.0.1",
                "--secure-port=" + port,
                // The default reconciler refuses a loopback address.
                "--endpoint-reconciler-type=none",
                "--service-cluster-ip-range=127.0.64.0/24",
                "--authorization-mode=RBAC",
                "--audit-policy-file=" + auditPolicy,
                "--audit-log-path=" + auditLog(),
                "--token-auth-file=" + Files.writeString(folder.resolve("tokens"), token + ",admin,1,system:masters\n"),
                "--service-account-issuer=https://localhost",
                "--service-account-key-file=" + serving.certificate(),
                "--service-account-signing-key-file=" + serving.key()));
        command.addAll(serving.flags());
        command.addAll(flags);
        apiServerCommand = command;
        resumeApiServer();
    }

    /** Closing it is an outage. */
    Child apiServer() {
        return apiServer;
    }

    void resumeApiServer() throws IOException {
        apiServer = Child.start(apiServerCommand);
        processes.push(apiServer);
        apiServer.awaitUntil(() -> kubectl("get", "--raw=/readyz").exitCode() == 0
                && kubectl("get", "namespace", "default").exitCode() == 0);
    }

    @Override
    public void close() {
        processes.forEach(Child::close);
        etcd.close();
    }
}
