package io.etcdadmission.e2e;

import static io.etcdadmission.e2e.PodCluster.apply;
import static io.etcdadmission.e2e.PodCluster.install;
import static io.etcdadmission.e2e.PodCluster.patiently;
import static io.etcdadmission.e2e.PodCluster.run;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Makes changes that the webhook denies to a real etcd of three pods, with a waiver, and finds the harm. */
@Tag("pods")
class EtcdPodsIT {

    private String namespace;
    private String manifest;

    @BeforeAll
    static void installTheWebhook() throws Exception {
        install(HelmRelease.CHART, "current", "--set 'forms={workload},policy.waiverGroups={system:masters}'");
    }

    @AfterAll
    static void uninstall() throws Exception {
        run("helm uninstall %s -n %s --wait; kubectl delete namespace %2$s", HelmRelease.NAME, HelmRelease.NAMESPACE);
    }

    @BeforeEach
    void makeANamespaceWithVolumes() throws Exception {
        namespace = "etcd-" + UUID.randomUUID().toString().substring(0, 8);
        run("kubectl create namespace %s", namespace);
        for (int i = 0; i < 4; i++) {
            apply("""
                apiVersion: v1
                kind: PersistentVolume
                metadata: {name: %1$s-%2$d}
                spec:
                  accessModes: [ReadWriteOnce]
                  capacity: {storage: 8Gi}
                  claimRef: {namespace: %1$s, name: data-etcd-%2$d}
                  hostPath: {path: /var/claims/%1$s-%2$d, type: DirectoryOrCreate}
                """.formatted(namespace, i)).succeeded();
        }
        manifest = Files.readString(Path.of("src/test/pods/etcd.yaml")).replace("NAMESPACE", namespace);
    }

    @AfterEach
    void deleteIt() throws Exception {
        run("kubectl delete namespace --wait=false %s", namespace);
    }

    @Test
    void anAdmittedUpgradeKeepsTheData() throws Exception {
        start(manifest.replace("v3.5.16", "v3.4.16"));

        apply(manifest).succeeded();

        awaitRollout();
        assertThat(etcdctl(0, "endpoint status --cluster").lines())
                .hasSize(3)
                .allMatch(line -> line.contains("3.5.16"));
        assertThat(etcdctl(2, "get key --print-value-only")).isEqualTo("value");
    }

    @Test
    void aDowngradeStopsTheMember() throws Exception {
        start(manifest);
        // The cluster's version follows its members' after a moment.
        patiently().until(() -> run("kubectl -n %s logs etcd-2", namespace).contains("\"cluster-version\":\"3.5\""));
        force("version-downgrade", manifest.replace("v3.5.16", "v3.4.16"));
        awaitCrash(2, "cluster cannot be downgraded");
    }

    @Test
    void aQuotaInKubernetesUnitsStopsTheMember() throws Exception {
        start(manifest);
        force("flag-value", manifest.replace("quota-backend-bytes=2147483648", "quota-backend-bytes=2Gi"));
        awaitCrash(2, "invalid value \"2Gi\"");
    }

    @Test
    void anotherDataFolderLocksTheMemberOut() throws Exception {
        start(manifest);
        force("flag-data-dir", manifest.replace("data-dir=/var/lib/etcd", "data-dir=/var/lib/etcd/data"));
        awaitCrash(2, "has already been bootstrapped");
    }

    @Test
    void aFourthReplicaNeverJoins() throws Exception {
        start(manifest);
        force("replicas-membership", manifest.replace("replicas: 3", "replicas: 4"));
        awaitCrash(3, "couldn't find local name \\\"etcd-3\\\"");
        assertThat(etcdctl(0, "member list").lines()).hasSize(3);
    }

    @Test
    void aRestartWithoutClaimsLosesTheMembersData() throws Exception {
        String ephemeral =
                manifest.replaceFirst("(?s)  volumeClaimTemplates:.*", "      volumes: [{name: data, emptyDir: {}}]");
        start(ephemeral);
        force(
                "ephemeral-restart",
                ephemeral.replace("quota-backend-bytes=2147483648", "quota-backend-bytes=4294967296"));
        awaitCrash(2, "has already been bootstrapped");
    }

    private void start(String first) throws Exception {
        apply(first).succeeded();
        awaitRollout();
        etcdctl(0, "put key value");
    }

    private void force(String rule, String changed) throws Exception {
        assertThat(apply(changed).failed()).contains("[" + rule + "]");
        apply(changed.replace("annotations: {}", "annotations: {admission.etcd.tkestack.io/waive: " + rule + "}"))
                .succeeded();
    }

    private void awaitRollout() throws Exception {
        run("kubectl -n %s rollout status statefulset/etcd --timeout=8m", namespace);
    }

    private void awaitCrash(int member, String lastWords) {
        patiently()
                .untilAsserted(() -> assertThat(run("kubectl -n %s logs --previous etcd-%d", namespace, member))
                        .contains(lastWords));
    }

    private String etcdctl(int member, String command) throws Exception {
        return run(
                "etcdctl --endpoints=$(kubectl -n %s get pod etcd-%d -o jsonpath={.status.podIP}):2379 %s",
                namespace, member, command);
    }
}
