package io.etcdadmission.e2e;

import static io.etcdadmission.e2e.PodCluster.apply;
import static io.etcdadmission.e2e.PodCluster.install;
import static io.etcdadmission.e2e.PodCluster.patiently;
import static io.etcdadmission.e2e.PodCluster.run;
import static org.assertj.core.api.Assertions.assertThat;

import io.etcdadmission.CommandRun;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Forces changes that the webhook denies on a real etcd and finds the harm. Where a denial gives steps, it follows them too. */
@Tag("pods")
class EtcdPodsIT {
    @AutoClose
    final EtcdPods etcd = new EtcdPods();

    final String manifest = etcd.manifest;

    EtcdPodsIT() throws Exception {}

    @BeforeAll
    static void installTheWebhook() throws Exception {
        install(HelmRelease.CHART, "current", "--set 'forms={workload},policy.waiverGroups={system:masters}'");
    }

    @AfterAll
    static void uninstall() throws Exception {
        run("helm uninstall %s -n %s --wait; kubectl delete namespace %2$s", HelmRelease.NAME, HelmRelease.NAMESPACE);
    }

    @Test
    void anAdmittedUpgradeKeepsTheData() throws Exception {
        etcd.start(manifest.replace("v3.5.16", "v3.4.16"));

        etcd.rollOut(manifest);

        assertThat(etcd.etcdctl(0, "endpoint status --cluster").lines())
                .hasSize(3)
                .allMatch(line -> line.contains("3.5.16"));
        assertThat(etcd.etcdctl(2, "get key --print-value-only")).isEqualTo("value");
    }

    @Test
    void aDowngradeStopsTheMember() throws Exception {
        etcd.start(manifest);
        // The cluster's version follows its members' after a moment.
        patiently().until(() -> etcd.kubectl("logs etcd-2").matches("(?s).*\"(cluster-version|to)\":\"3.5\".*"));
        etcd.force("version-downgrade", manifest.replace("v3.5.16", "v3.4.16"));
        etcd.awaitCrash(2, "cluster cannot be downgraded");
    }

    @Test
    void aQuotaInKubernetesUnitsStopsTheMember() throws Exception {
        etcd.start(manifest);
        etcd.force("flag-value", manifest.replace("quota-backend-bytes=2147483648", "quota-backend-bytes=2Gi"));
        etcd.awaitCrash(2, "invalid value \"2Gi\"");
    }

    @Test
    void anotherDataFolderLocksTheMemberOut() throws Exception {
        etcd.start(manifest);
        etcd.force("flag-data-dir", manifest.replace("data-dir=/var/lib/etcd", "data-dir=/var/lib/etcd/data"));
        etcd.awaitCrash(2, "has already been bootstrapped");
    }

    @Test
    void aFourthReplicaNeverJoins() throws Exception {
        etcd.start(manifest);
        etcd.force("replicas-membership", manifest.replace("replicas: 3", "replicas: 4"));
        etcd.awaitCrash(3, "couldn't find local name \\\"etcd-3\\\"");
        assertThat(etcd.etcdctl(0, "member list").lines()).hasSize(3);
    }

    @Test
    void aRestartWithoutClaimsLosesTheMembersData() throws Exception {
        String ephemeral =
                manifest.replaceFirst("(?s)  volumeClaimTemplates:.*", "      volumes: [{name: data, emptyDir: {}}]");
        etcd.start(ephemeral);
        etcd.force(
                "ephemeral-restart",
                ephemeral.replace("quota-backend-bytes=2147483648", "quota-backend-bytes=4294967296"));
        etcd.awaitCrash(2, "has already been bootstrapped");
    }

    @Test
    void aProbeOfAClosedPortStopsTheRollout() throws Exception {
        etcd.start(manifest);
        etcd.keepWriting();
        etcd.force("probe-fails", manifest.replace("port: 2379, path: /health", "port: 2381, path: /health"));
        etcd.awaitEvents(2, ":2381: connect: connection refused");

        etcd.rollOut(manifest);
        etcd.assertEachMemberHasEveryWrite(3);
    }

    @Test
    void aPathThatTheReleaseLacksGetsTheMemberKilled() throws Exception {
        String old = manifest.replace("v3.5.16", "v3.4.16");
        String live = old.replace(
                "          readinessProbe:",
                "          livenessProbe: {httpGet: {port: 2379, path: /livez}, periodSeconds: 5}\n          readinessProbe:");
        etcd.start(old);
        etcd.keepWriting();
        etcd.force("probe-fails", live);
        patiently()
                .untilAsserted(() -> assertThat(etcd.kubectl("get events"))
                        .contains("failed with statuscode: 404", "failed liveness probe, will be restarted"));

        etcd.rollOut(live.replace("/livez", "/health"));
        etcd.assertEachMemberHasEveryWrite(3);
    }

    @Test
    void podsThatStartInOrderNeverFormACluster() throws Exception {
        etcd.force("cluster-cannot-form", manifest.replace("Parallel", "OrderedReady"));
        etcd.awaitEvents(0, "context deadline exceeded");
        assertThat(etcd.kubectl("get pods -o name")).isEqualTo("pod/etcd-0");

        etcd.kubectl("delete statefulset etcd --cascade=foreground");
        etcd.start(manifest);
    }

    @Test
    void aServiceThatHidesUnreadyPodsKeepsThemApart(@TempDir Path folder) throws Exception {
        Path file = Files.writeString(
                folder.resolve("etcd.yaml"),
                manifest.replace("publishNotReadyAddresses: true", "publishNotReadyAddresses: false"));
        assertThat(CommandRun.of("check", file).out()).contains("deny: ", "[cluster-cannot-form]");
        apply(Files.readString(file)
                        .replace(
                                "annotations: {}",
                                "annotations: {admission.etcd.tkestack.io/waive: cluster-cannot-form}"))
                .succeeded();
        etcd.awaitEvents(0, "Readiness probe failed");
        assertThat(etcd.tryEtcdctl(0, "put key value").failed()).contains("deadline exceeded");

        assertThat(CommandRun.of("check", "--fix", file).exitCode()).isZero();
        etcd.start(Files.readString(file));
    }

    @Test
    void aNewPeerPortLosesTheQuorum() throws Exception {
        etcd.start(manifest);
        etcd.force("peers-change", manifest.replace(":2380", ":2390"));
        // The rollout may stop at a pod that is not ready, but one day each pod restarts.
        etcd.kubectl("delete pods --all");
        patiently()
                .until(() -> etcd.tryKubectl("get pods -o 'jsonpath={.items[*].status.phase}'")
                        .output()
                        .equals("Running Running Running"));

        etcd.awaitEvents(0, "Readiness probe failed");
        for (int i = 0; i < 3; i++) {
            assertThat(etcd.tryEtcdctl(i, "put key other").failed()).contains("deadline exceeded");
        }
    }

    @Test
    void theStepsToANewPeerPortLoseNothing() throws Exception {
        etcd.start(manifest);
        etcd.keepWriting();

        String both = "--listen-peer-urls=http://0.0.0.0:2380,http://0.0.0.0:2390";
        etcd.rollOut(manifest.replaceFirst("--listen-peer-urls=.*", both));
        for (int i = 0; i < 3; i++) {
            etcd.etcdctl(0, "member update %s --peer-urls=http://etcd-%d.etcd:2390".formatted(etcd.idOf(i), i));
        }
        etcd.rollOut(manifest.replace(":2380", ":2390").replaceFirst("--listen-peer-urls=.*", both));
        etcd.rollOut(manifest.replace(":2380", ":2390"));

        etcd.assertEachMemberHasEveryWrite(3);
    }

    @Test
    void oneOfThreeReplicasTakesNoWrite() throws Exception {
        etcd.start(manifest);
        etcd.force("replicas-membership", manifest.replace("replicas: 3", "replicas: 1"));
        patiently().until(() -> etcd.kubectl("get pods -o name").equals("pod/etcd-0"));
        assertThat(etcd.tryEtcdctl(0, "put key other").failed()).contains("deadline exceeded");
    }

    @Test
    void theStepsToOneReplicaLoseNothing() throws Exception {
        etcd.start(manifest);
        etcd.keepWriting();

        for (int last = 2; last > 0; last--) {
            etcd.etcdctl(0, "member remove " + etcd.idOf(last));
            etcd.rollOut(manifest.replace("replicas: 3", "replicas: " + last));
        }

        etcd.assertEachMemberHasEveryWrite(1);
    }

    @Test
    void twoNewPodsBesideOneFormAClusterOfTheirOwn() throws Exception {
        etcd.start(etcd.ofSize(1));
        etcd.force("replicas-membership", manifest);
        etcd.awaitRollout();

        assertThat(etcd.etcdctl(0, "get key --print-value-only")).isEqualTo("value");
        assertThat(etcd.etcdctl(2, "get key")).isEmpty();
    }

    @Test
    void theStepsToThreeReplicasLoseNothing() throws Exception {
        etcd.start(etcd.ofSize(1));
        etcd.keepWriting();

        for (int next = 1; next < 3; next++) {
            etcd.etcdctl(0, "member add etcd-%d --peer-urls=http://etcd-%1$d.etcd:2380".formatted(next));
            etcd.rollOut(etcd.ofSize(next + 1)
                    .replace("- --name=", "- --initial-cluster-state=existing\n            - --name="));
        }

        etcd.assertEachMemberHasEveryWrite(3);
    }

    @Test
    void podsThatShareAFolderWaitForItsLock() throws Exception {
        String shared = manifest.replaceFirst(
                "(?s)  volumeClaimTemplates:.*",
                "      nodeName: node\n      volumes: [{name: data, hostPath: {path: /var/claims/%s, type: DirectoryOrCreate}}]"
                        .formatted(etcd.namespace));
        etcd.force("data-at-risk", shared);
        patiently()
                .untilAsserted(() -> assertThat(etcd.kubectl("logs -l app=etcd --tail=-1"))
                        .contains("db file is flocked by another process"));

        etcd.kubectl("delete statefulset etcd --cascade=foreground");
        etcd.start(manifest);
    }

    @Test
    void aRollbackToWhatMostPodsRunPasses() throws Exception {
        etcd.start(manifest);
        etcd.force(
                "peers-change",
                manifest.replace(":2380", ":2390")
                        .replace("  replicas: 3", "  replicas: 3\n  updateStrategy: {rollingUpdate: {partition: 2}}"));
        etcd.kubectl("wait --for=jsonpath={.status.updatedReplicas}=1 statefulset/etcd --timeout=2m");

        assertThat(etcd.tryKubectl("rollout undo statefulset/etcd").succeeded()).contains("rolled back");
    }
}
