package io.etcdadmission.e2e;

import static io.etcdadmission.Fixtures.json;
import static io.etcdadmission.Fixtures.merged;
import static io.etcdadmission.Fixtures.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.Fixtures;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** kubectl, a real kube-apiserver and the packaged webhook, joined by TLS. */
@ExtendWith(KubeTools.class)
class KubectlIT {
    private static final String DENIED = "examples/manifests/denied.yaml";

    @AutoClose
    private static ControlPlane plane;

    @AutoClose
    private static WebhookProcess webhook;

    @BeforeAll
    static void start(@TempDir Path folder) throws Exception {
        plane = ControlPlane.start(folder);
        TestCertificate certificate = TestCertificate.writeTo(folder.resolve("webhook"));
        webhook = WebhookProcess.start(certificate.flags());
        plane.installCrd();

        // Stored before the webhook is registered, as in a cluster that adopts it.
        ObjectNode legacy = cluster("legacy", """
                metadata: {finalizers: [example.com/backup]}
                spec: {size: 9, version: v3.5.9, learners: ["1", "2"], template: {resources: {limits: {cpu: "1e1.5"}}}}
                """);
        plane.kubectlOn(legacy, "create").succeeded();

        plane.registerHooks(webhook, certificate);
    }

    @Test
    void defaultsAreStoredAndStatusReadsCreating() throws Exception {
        plane.kubectl("apply", "-f", "examples/manifests/minimal.yaml").succeeded();
        assertThat(stored("scratch").get("spec"))
                .isEqualTo(yaml("{size: 3, provider: TApp, version: 3.4.13, repository: quay.io/coreos/etcd}"));
        assertThat(plane.kubectl("get", "etcd", "scratch").succeeded())
                .containsPattern("NAME +SIZE +STATUS +AGE\\Rscratch +3 +Creating ");
    }

    @Test
    void nestedDefaultsSatisfyTheSchemaAndWarningsReachTheUser() throws Exception {
        ObjectNode object = cluster("nested", """
                spec:
                  version: v3.5.9
                  secure: {tls: {autoTLSCert: null, externalCerts: {peerSecret: p}}, auth: {credentialSecret: {name: root}}}
                """);
        assertThat(plane.kubectlOn(object, "apply").succeeded())
                .contains("Warning: spec.version: \"v3.5.9\" is stored as");
        JsonNode spec = stored("nested").get("spec");
        assertThat(spec.get("version").asText()).isEqualTo("3.5.9");
        assertThat(spec.get("secure")).isEqualTo(yaml("""
                tls: {externalCerts: {serverSecret: "", peerSecret: p, clientSecret: ""}}
                auth: {credentialSecret: {name: root, namespace: default}}
                """));
    }

    @Test
    void kubectlPrintsOneBulletPerFaultAsTheManualShows() throws Exception {
        List<String> lines = plane.kubectl("apply", "-f", DENIED)
                .failed()
                .lines()
                .map(String::strip)
                .toList();
        assertThat(lines).hasSize(4).first().isEqualTo("The EtcdCluster \"billing\" is invalid:");
        assertThat(lines.subList(1, 4)).allMatch(line -> line.startsWith("* spec."));
        assertThat(Files.readAllLines(Path.of("docs/kstone.md"))).containsSequence(lines);
        assertThat(plane.kubectl("get", "etcd", "billing").failed()).contains("NotFound");
    }

    @Test
    void aWrongTypeGetsOurMessageBeforeTheSchemas() throws Exception {
        assertThat(plane.kubectlOn(cluster("typed", "spec: {version: 3.5}"), "apply")
                        .failed())
                .contains("write a full version in quotes", "[field-type]");
    }

    @Test
    void aFractionalQuantityAppliesTwiceAndKeepsItsSpelling() throws Exception {
        String storage =
                "spec: {provider: null, template: {persistentVolumeClaimSpec: {resources: {requests: {storage: %s}}}}}";
        ObjectNode object = cluster("twice", storage.formatted("1.5Gi"));
        assertThat(plane.kubectlOn(object, "apply").succeeded()).contains("created");
        assertThat(plane.kubectlOn(object, "apply").succeeded()).contains("unchanged");
        assertThat(plane.kubectlOn(merged(object, yaml("spec: {size: 5}")), "apply")
                        .succeeded())
                .contains("configured");
        assertThat(stored("twice").at("/spec/template")).isEqualTo(object.at("/spec/template"));

        plane.kubectlOn(cluster("twice", storage.formatted("1536Mi")), "apply").succeeded();
        assertThat(plane.kubectlOn(cluster("twice", storage.formatted("2Gi")), "apply")
                        .failed())
                .contains("[storage-immutable]");
    }

    @Test
    void serverSideApplyCreatesUpdatesAndIsDenied() throws Exception {
        JsonNode object = yaml(Path.of("examples/manifests/production.yaml"));
        plane.kubectlOn(object, "apply", "--server-side").succeeded();
        plane.kubectlOn(merged(object, yaml("spec: {size: 5, version: null}")), "apply", "--server-side")
                .succeeded();
        assertThat(stored("orders").at("/spec/size").asInt()).isEqualTo(5);
        assertThat(stored("orders").at("/spec/version")).isEqualTo(object.at("/spec/version"));
        assertThat(plane.kubectlOn(merged(object, yaml("spec: {version: 3.4.13}")), "apply", "--server-side")
                        .failed())
                .contains("[version-downgrade]");
    }

    @Test
    void aDryRunIsJudgedAndNotStored() throws Exception {
        ObjectNode object = cluster("dry", "spec: {provider: null}");
        assertThat(plane.kubectlOn(object, "apply", "--dry-run=server", "-o=jsonpath={.spec.provider}")
                        .succeeded())
                .endsWith("TApp");
        assertThat(plane.kubectl("get", "etcd", "dry").failed()).contains("NotFound");
        assertThat(plane.kubectl("apply", "--dry-run=server", "-f", DENIED).failed())
                .contains("[size-range]");
    }

    @Test
    void aGeneratedNameIsAdmitted() throws Exception {
        assertThat(plane.kubectlOn(cluster("x", "metadata: {name: null, generateName: made-}"), "create")
                        .succeeded())
                .containsPattern("/made-\\w+ created");
    }

    @Test
    void theMembersInTheStoredStatusAreRead() throws Exception {
        plane.kubectlOn(cluster("running", "{}"), "create").succeeded();
        String status =
                "status: {members: [{id: 18249187646912138824, name: running-etcd-2, role: Leader, version: 3.5.9}]}";
        patch("running", status, "--subresource=status").succeeded();
        assertThat(patch("running", "spec: {learners: ['2']}").failed()).contains("[learner-is-voter]");
        patch("running", "spec: {version: 3.5.9}").succeeded();
    }

    @Test
    void anInvalidObjectCanLoseItsFinalizer() throws Exception {
        assertThat(plane.kubectl("label", "etcd", "legacy", "team=data").succeeded())
                .contains("Warning: spec.size: 9 is outside 1 to 7 (already stored, so not blocking)", "[field-type]");
        assertThat(patch("legacy", "spec: {size: 10}").failed()).contains("10 is outside");
        plane.kubectl("delete", "etcd", "legacy", "--wait=false").succeeded();
        assertThat(stored("legacy").get("metadata").has("deletionTimestamp")).isTrue();

        patch("legacy", "metadata: {finalizers: null}").succeeded();

        assertThat(plane.kubectl("get", "etcd", "legacy").failed()).contains("NotFound");
    }

    @Test
    void scalingIsJudgedWhenTheCrdHasTheSubresource() throws Exception {
        plane.kubectlOn(cluster("scaled", "{}"), "create").succeeded();
        JsonNode addScale = yaml("""
                - op: add
                  path: /spec/versions/0/subresources/scale
                  value: {specReplicasPath: .spec.size, statusReplicasPath: .status.replicas}
                """);
        plane.kubectl("patch", "crd", "etcdclusters.etcd.tkestack.io", "--type=json", "-p", addScale.toString())
                .succeeded();
        // api-resources refreshes kubectl's cache of what the server offers.
        webhook.process().awaitUntil(() -> plane.kubectl("api-resources").exitCode() == 0 && scale(5).exitCode() == 0);

        assertThat(scale(9).failed()).contains("spec.size: 9 is outside 1 to 7; use 3, 5 or 7 [size-range]");
        assertThat(scale(0).failed()).contains("0 is outside");
        assertThat(stored("scaled").at("/spec/size").asInt()).isEqualTo(5);
    }

    private static Child.Result scale(int size) throws Exception {
        return plane.kubectl("scale", "etcd", "scaled", "--replicas=" + size);
    }

    private static Child.Result patch(String name, String mergePatch) throws Exception {
        return patch(name, mergePatch, "--subresource=");
    }

    private static Child.Result patch(String name, String mergePatch, String subresource) throws Exception {
        return plane.kubectl(
                "patch",
                "etcd",
                name,
                subresource,
                "--type=merge",
                "-p",
                yaml(mergePatch).toString());
    }

    private static JsonNode stored(String name) throws Exception {
        return json(plane.kubectl("get", "etcd", name, "-o=json").succeeded());
    }

    private static ObjectNode cluster(String name, String mergePatch) {
        return merged(Fixtures.cluster("metadata: {namespace: default, name: " + name + "}"), yaml(mergePatch));
    }
}
