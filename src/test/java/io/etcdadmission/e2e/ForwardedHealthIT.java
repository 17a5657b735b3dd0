package io.etcdadmission.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.etcdadmission.CommandRun;
import io.etcdadmission.policy.rules.HealthRules;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Asks real etcds through a real API server, with the rights that the docs list. The test plays the kubelet. */
@ExtendWith(KubeTools.class)
class ForwardedHealthIT {
    @AutoClose
    static ControlPlane plane;

    @AutoClose
    static PlayedKubelet kubelet;

    static Path auditor;
    static volatile LocalCluster current;

    @TempDir
    Path folder;

    @AutoClose
    LocalCluster etcd;

    PlayedEtcd pods;
    String manifest;

    @BeforeAll
    static void start(@TempDir Path shared) throws Exception {
        plane = ControlPlane.start(shared);
        plane.startControllers("statefulset", "serviceaccount");
        kubelet = new PlayedKubelet(plane.certificate(), (pod, port) -> {
            LocalCluster.Node node = current.node(pod.charAt(pod.length() - 1) - '0');
            return port == 2379 ? node.client : port == 2380 ? node.peer : node.metrics;
        });
        for (int i = 0; i < 3; i++) {
            kubelet.register(plane, "node-" + i);
        }
        auditor = plane.kubeconfigOfAccount("auditor");
        plane.kubectl("apply", "-f", "examples/audit-role.yaml").succeeded();
        plane.kubectl(
                        "create",
                        "clusterrolebinding",
                        "auditor",
                        "--clusterrole=etcd-audit",
                        "--serviceaccount=default:auditor")
                .succeeded();
    }

    private void start(String release, boolean hasTls) throws Exception {
        current = etcd = new LocalCluster(release, hasTls, folder, "--quota-backend-bytes=4194304").start(3);
        pods = new PlayedEtcd(plane);
        manifest = pods.manifest(3)
                .replace("3.5.16", release)
                .replace("2147483648", "4194304")
                .replaceFirst("--initial-cluster=.*", "--initial-cluster=" + etcd.initialCluster())
                .replace(
                        "- --listen-peer",
                        hasTls
                                ? "- --listen-metrics-urls=http://127.0.0.1:2381\n            - --listen-peer"
                                : "- --listen-peer")
                .replace("http://0.0.0.0", hasTls ? "https://0.0.0.0" : "http://0.0.0.0");
        pods.start(manifest, 0, 1, 2);
    }

    @ParameterizedTest
    @MethodSource("io.etcdadmission.e2e.HealthIT#builds")
    void driftAndADeletedClaimAreFound(String release, boolean hasTls) throws Exception {
        start(release, hasTls);
        CommandRun healthy = audit(etcd.clientFlags());
        assertThat(findingsIn(healthy)).isEmpty();
        assertThat(healthy.notes()).isEmpty();
        assertThat(healthy.json().at("/results/0/state/databaseBytes").asLong()).isPositive();

        pods.delete("persistentvolumeclaims/data-etcd-1").admitted();
        plane.kubectlOn(
                        manifest.replace("  serviceName:", "  updateStrategy: {type: OnDelete}\n  serviceName:")
                                .replace(release, "3.6.14")
                                .replace("4194304", "9000000"),
                        "replace")
                .succeeded();
        assertThat(findingsIn(audit()))
                .satisfiesExactly(
                        claim -> assertThat(claim).contains("data-etcd-1 has been deleted", "[claim-terminating]"),
                        version -> assertThat(version)
                                .contains("etcd-0, etcd-1 and etcd-2 run with etcd " + release
                                        + ", but the manifest says 3.6.14"),
                        quota -> assertThat(quota)
                                .contains("a quota of 4194304 bytes, but the manifest has a quota of 9000000 bytes"));
    }

    @ParameterizedTest
    @MethodSource("io.etcdadmission.e2e.HealthIT#builds")
    void anAlarmIsFoundWithoutCredentialsAndIsNoLostQuorum(String release, boolean hasTls) throws Exception {
        start(release, hasTls);
        await().atMost(Child.PATIENCE).pollInterval(Duration.ofMillis(1)).until(() -> !etcd.write("key"));
        IntStream.range(0, 3).forEach(pods::bringDown);

        CommandRun run = audit();
        assertThat(findingsIn(run))
                .satisfiesExactly(
                        alarm -> assertThat(alarm)
                                .contains(
                                        hasTls && release.equals("3.4.16") ? "says that it is unhealthy" : "NOSPACE",
                                        "[alarm-raised]"),
                        quota -> assertThat(quota).contains("[quota-near]"));
        assertThat(run.notes())
                .isEqualTo(
                        hasTls
                                ? List.of(
                                        ": etcd's member list could not be read, as it wants a client certificate; pass --cert and --key")
                                : List.of());
        assertThat(live("check", manifest.replace(release, "3.5.33")).out()).contains("[upgrade-unhealthy]");
    }

    @Test
    void aChangeIsWeighedAgainstTheRunningCluster() throws Exception {
        start("3.4.16", false);
        for (int i = 0; i < 8; i++) {
            etcd.write("key");
        }
        String upgraded = manifest.replace("3.4.16", "3.5.33");
        assertThat(live("check", manifest.replace("4194304", "1000000")).out())
                .containsPattern("deny: .*\\[quota-below-database]");
        assertThat(live("check", manifest.replace("4194304", "4000000")).out())
                .doesNotContain("[quota-below-database]");
        assertThat(live("check", upgraded).out()).doesNotContain("[upgrade-unhealthy]");
        assertThat(upgrade().out()).doesNotContain("[upgrade-unhealthy]");

        etcd.node(2).stop();
        await().untilAsserted(() -> assertThat(live("check", upgraded).out())
                .containsPattern("deny: .*etcd-2 has no connection to the others.*\\[upgrade-unhealthy]"));
        assertThat(upgrade().out()).contains("[upgrade-unhealthy]");
        assertThat(upgrade().exitCode()).isEqualTo(1);
        assertThat(audit().notes()).containsExactly(": etcd-2 could not be asked, as nothing accepts the connection");
    }

    @Test
    void withoutAnAnswerKubernetesStatusCounts() throws Exception {
        start("3.5.16", false);
        pods.call("PATCH", pods.core + "/pods/etcd-0/status", "status: {startTime: '2020-01-01T00:00:00Z'}")
                .admitted();
        pods.bringDown(2);
        assertThat(findingsIn(audit())).isEmpty();
        assertThat(findingsIn(audit("--status-only")))
                .singleElement()
                .asString()
                .contains("etcd-2 is not ready, so no other member may fail");

        pods.kubectl("set image pod/etcd-2 etcd=absent:1").succeeded();
        assertThat(findingsIn(audit("--status-only")))
                .singleElement()
                .asString()
                .contains("with the image \"absent:1\" in place of the template's \"localhost/etcd:v3.5.16\"");

        pods.bringDown(1);
        Path viewer = plane.kubeconfigOfAccount("viewer");
        plane.kubectl("create", "clusterrole", "viewer", "--verb=get,list", "--resource=pods,statefulsets")
                .succeeded();
        plane.kubectl(
                        "create",
                        "clusterrolebinding",
                        "viewer",
                        "--clusterrole=viewer",
                        "--serviceaccount=default:viewer")
                .succeeded();
        CommandRun run = CommandRun.of("audit", "sts/etcd", "-n", pods.namespace, "--kubeconfig", viewer, "-o", "json");
        assertThat(findingsIn(run)).singleElement().asString().endsWith("[quorum-lost]");
        assertThat(run.notes())
                .containsExactly(
                        ": its claims are not checked, as you may not get persistentvolumeclaims; ask for that permission",
                        ": etcd could not be asked, as you may not forward ports; ask for get and create on pods/portforward");

        pods.scale(0).admitted();
        assertThat(audit().json().at("/results/0/state/voters").asInt(-1)).isZero();
        assertThat(findingsIn(audit())).isEmpty();
    }

    @Test
    void portsAreForwardedThroughTheKubeconfigsProxy() throws Exception {
        start("3.5.16", false);
        try (TunnelProxy proxy =
                new TunnelProxy(URI.create("https://" + plane.address()).getPort())) {
            // Only the proxy knows where this port leads.
            Path kubeconfig = Files.writeString(
                    folder.resolve("kubeconfig"),
                    Files.readString(auditor)
                            .replace(plane.address(), "127.0.0.1:" + Ports.free())
                            .replace(
                                    "{server:",
                                    "{proxy-url: 'http://me:p%40ss@127.0.0.1:" + proxy.port() + "', server:"));
            CommandRun run = CommandRun.of("audit", "-n", pods.namespace, "--kubeconfig", kubeconfig, "-o", "json");
            assertThat(run.notes()).isEmpty();
            assertThat(run.json().at("/results/0/state/databaseBytes").asLong()).isPositive();
            assertThat(proxy.heard())
                    .filteredOn(line -> line.toLowerCase(Locale.ROOT).endsWith(": basic bwu6cebzcw=="))
                    .hasSameSizeAs(proxy.heard().stream()
                            .filter(line -> line.startsWith("CONNECT"))
                            .toList());
        }
    }

    private CommandRun audit(String... flags) {
        return CommandRun.of("audit", "-n", pods.namespace, "--kubeconfig", auditor, "-o", "json", flags);
    }

    private CommandRun upgrade() {
        return CommandRun.of("upgrade", "--to", "3.5", "--live", "-n", pods.namespace, "--kubeconfig", auditor);
    }

    private CommandRun live(String command, String changed) throws IOException {
        return CommandRun.of(
                command,
                Files.writeString(folder.resolve("changed.yaml"), changed),
                "--live",
                "--kubeconfig",
                plane.kubeconfig());
    }

    /** The manifest names this machine's ports, which other rules object to. */
    private static List<String> findingsIn(CommandRun run) {
        return run.json()
                .requiredAt("/results/0/findings")
                .valueStream()
                .filter(finding -> HealthRules.ALL.stream()
                        .anyMatch(rule -> rule.id().equals(finding.get("rule").asText())))
                .map(finding -> finding.get("message").asText())
                .toList();
    }
}
