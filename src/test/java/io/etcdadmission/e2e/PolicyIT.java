package io.etcdadmission.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.Fixtures;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** The chart's policy, waivers and delete protection, with the groups and selectors of a real API server. */
@ExtendWith(KubeTools.class)
class PolicyIT {
    private static final String SOUND = "examples/manifests/production.yaml";
    private static final String POLICY = """
            policy:
              defaults: {version: 3.6.14}
              rules: {fault-tolerance: %s}
              waiverGroups: [recovery]
            """;

    @AutoClose
    ControlPlane plane;

    @AutoClose
    WebhookProcess pod;

    @Test
    void thePolicyDecidesWaiversAreAuditedAndOnlyProtectedDeletesCallTheWebhook(@TempDir Path folder) throws Exception {
        plane = ControlPlane.start(folder);
        HelmRelease release = new HelmRelease(plane, folder);
        String values = HelmRelease.loopbackValues();
        release.helm("install", values + POLICY.formatted("deny")).succeeded();
        plane.awaitCrd();
        release.routeServiceToLoopback();
        pod = release.startPod(release.mountSecret(), "--log-format=json");
        plane.awaitBothHooks(pod);

        plane.kubectl("apply", "-f", SOUND, "-f", "examples/manifests/minimal.yaml")
                .succeeded();
        assertThat(plane.kubectl("get", "etcd", "scratch", "-o=jsonpath={.spec.version}")
                        .succeeded())
                .isEqualTo("3.6.14");
        assertThat(resize(4).failed()).contains("4 voters survive 1 failure");
        assertOnlyTheGroupMayWaive();
        assertDeleteProtection();

        JsonNode pods = podTemplate(release);
        release.helm("upgrade", values + POLICY.formatted("deny")).succeeded();
        assertThat(podTemplate(release)).isEqualTo(pods);
        release.helm("upgrade", values + POLICY.formatted("ignore")).succeeded();
        assertThat(podTemplate(release)).isNotEqualTo(pods);
        pod = release.startPod(release.mountSecret());
        plane.awaitBothHooks(pod);
        assertThat(resize(6).succeeded()).doesNotContain("Warning");
    }

    private void assertOnlyTheGroupMayWaive() throws Exception {
        plane.kubectl("create", "clusterrolebinding", "recovery", "--clusterrole=cluster-admin", "--group=recovery")
                .succeeded();
        plane.kubectl("annotate", "etcd", "orders", "admission.etcd.tkestack.io/waive=fault-tolerance")
                .succeeded();
        assertThat(resize(4).failed()).contains("only members of recovery may waive");

        assertThat(resize(4, "--as=on-call", "--as-group=recovery").succeeded()).contains("Warning: ", "(waived)");

        pod.process()
                .awaitUntil(() -> Files.readString(plane.auditLog())
                        .contains("\"rules.admission.etcd.tkestack.io/waived-rules\":\"fault-tolerance\""));
        assertThat(pod.process().output().lines().map(Fixtures::json).filter(line -> line.has("waived")))
                .singleElement()
                .satisfies(line -> {
                    assertThat(line.get("user").asText()).isEqualTo("on-call");
                    assertThat(line.get("waived")).isEqualTo(Fixtures.yaml("[fault-tolerance]"));
                });
    }

    private void assertDeleteProtection() throws Exception {
        assertThat(plane.shell(Docs.commands("docs/policy.md", "## Delete protection"))
                        .failed())
                .contains("[delete-protected]");
        String collection =
                "/apis/etcd.tkestack.io/v1alpha1/namespaces/default/etcdclusters?fieldSelector=metadata.name=orders";
        assertThat(plane.kubectl("delete", "--raw", collection).failed()).contains("[delete-protected]");

        pod.close();

        plane.kubectl("delete", "etcd", "scratch").succeeded();
        assertThat(plane.kubectl("delete", "etcd", "orders").failed()).contains("failed calling webhook");
    }

    private Child.Result resize(int size, String... flags) throws Exception {
        return plane.kubectl(Stream.concat(
                        Stream.of("patch", "etcd", "orders", "--type=merge", "-p={\"spec\":{\"size\":" + size + "}}"),
                        Stream.of(flags))
                .toArray(String[]::new));
    }

    private static JsonNode podTemplate(HelmRelease release) throws Exception {
        return release.get("deployment", HelmRelease.NAME).at("/spec/template");
    }
}
