package io.etcdadmission.e2e;

import static io.etcdadmission.Fixtures.json;
import static io.etcdadmission.Fixtures.yaml;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.Fixtures;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The form etcd-operator beside kstone, behind a real kube-apiserver, as the chart installs it. */
@ExtendWith(KubeTools.class)
class EtcdOperatorIT {
    private static final String RESOURCE = "etcdclusters.operator.etcd.io";
    private static final String BAD_QUOTA = "spec: {etcdOptions: [--quota-backend-bytes=8Gi]}";

    @TempDir
    static Path folder;

    @AutoClose
    static Aggregation cluster;

    static ControlPlane plane;

    @BeforeAll
    static void start() throws Exception {
        cluster = new Aggregation(folder);
        plane = cluster.plane;
        plane.installCrd();
        plane.kubectl("create", "-f=src/test/resources/etcd-operator-crd.yaml").succeeded();
        OtherCrds.awaitListed(plane, RESOURCE);
        // This one stands for a cluster that is older than the webhook.
        plane.shell("""
  kubectl create namespace old
  kubectl get validatingwebhookconfiguration etcd-admission -o json | sed '/"uid"/d; /"resourceVersion"/d' >%s/hooks.json
  kubectl delete validatingwebhookconfiguration etcd-admission
  """.formatted(folder)).succeeded();
        await().atMost(Child.PATIENCE)
                .until(() -> plane.kubectlOn(object("orders", BAD_QUOTA), "create", "-n=old")
                                .exitCode()
                        == 0);
        plane.kubectl("create", "-f=" + folder.resolve("hooks.json")).succeeded();
        cluster.startPod();
        await().atMost(Child.PATIENCE)
                .until(() -> plane.kubectlOn(object("probe", BAD_QUOTA), "create", "--dry-run=server")
                        .output()
                        .contains("[flag-value]"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
 --quota-backend-bytes=8Gi | spec.etcdOptions[0]: quota-backend-bytes takes a whole number, not "8Gi"; write 8589934592 [flag-value]
 --data-dir=/var/lib/etcd  | beside ETCD_DATA_DIR, which the operator sets; remove the flag [flag-env-conflict]
 """)
    void kubectlIsDeniedAnOptionThatStopsEtcd(String option, String denial) throws Exception {
        assertThat(plane.kubectlOn(object("denied", "spec: {etcdOptions: ['" + option + "']}"), "apply")
                        .failed())
                .contains(denial);
    }

    @Test
    void kubectlIsDeniedAJumpButNotAPatchRollback() throws Exception {
        plane.kubectlOn(object("upgraded", "{}"), "apply").succeeded();
        assertThat(plane.kubectlOn(object("upgraded", "spec: {version: v3.7.0}"), "apply")
                        .failed())
                .contains("3.7.0 is more than one minor above 3.5.33", "[version-skip]");
        assertThat(plane.kubectlOn(object("upgraded", "spec: {version: v3.5.21}"), "apply")
                        .succeeded())
                .contains("[change-dormant]");
    }

    @Test
    void nothingIsPatchedAndKstonesLimitsDoNotApply() throws Exception {
        ObjectNode large = object("a".repeat(52), "spec: {size: 9}");
        JsonNode stored = json(plane.kubectlOn(large, "create", "-o=json").succeeded());
        assertThat(stored.get("spec")).isEqualTo(large.get("spec"));
        assertThat(stored.has("status")).isFalse();
        assertThat(plane.kubectlOn(Fixtures.cluster("{metadata: {namespace: default}, spec: {size: 9}}"), "create")
                        .failed())
                .contains("[size-range]");
    }

    @Test
    void aProtectedClusterIsNotDeleted() throws Exception {
        plane.kubectlOn(object("kept", "metadata: {labels: {admission.etcd.tkestack.io/protected: 'true'}}"), "create")
                .succeeded();
        assertThat(plane.kubectl("delete", RESOURCE, "kept").failed()).contains("[delete-protected]");
    }

    @Test
    void aStoredFaultIsToleratedAuditedAndReported() throws Exception {
        assertThat(plane.kubectl("label", "-n=old", RESOURCE, "orders", "team=data")
                        .succeeded())
                .contains("already stored");

        String audit = "$EA audit -n old ";
        Map<String, String> kubeconfig = Map.of("KUBECONFIG", plane.kubeconfig().toString());
        assertThat(Jar.shell(audit + "--forms kstone --allow-empty", kubeconfig).succeeded())
                .startsWith("0 checked");
        assertThat(Jar.shell(audit, kubeconfig).failed()).contains("etcd-operator: deny: old/orders", "[flag-value]");

        plane.kubectlOn(Fixtures.cluster("metadata: {namespace: old}"), "create")
                .succeeded();
        OtherCrds.awaitListed(plane, "etcdclusterreports.admission.etcd.tkestack.io");
        await().atMost(Child.PATIENCE)
                .untilAsserted(() -> assertThat(plane.kubectl("get", "etcdclusterreports", "-n=old")
                                .output())
                        .containsPattern("WORST-RULE +FORM")
                        .containsPattern("orders +3 +3.5.33 +0 +0 +<none> +kstone")
                        .containsPattern("orders.etcd-operator +3 +v3.5.33 +1 +0 +flag-value +etcd-operator"));
    }

    private static ObjectNode object(String name, String mergePatch) {
        return Fixtures.merged(yaml("""
  apiVersion: operator.etcd.io/v1alpha1
  kind: EtcdCluster
  metadata: {name: %s}
  spec: {size: 3, version: v3.5.33, storageSpec: {volumeSizeRequest: 20Gi}}
  """.formatted(name)), yaml(mergePatch));
    }
}
