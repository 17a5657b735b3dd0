package io.etcdadmission.e2e;

import static io.etcdadmission.Fixtures.merged;
import static io.etcdadmission.Fixtures.yaml;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.CommandRun;
import io.etcdadmission.Fixtures;
import io.etcdadmission.report.Output;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** The manual's team policy, behind a real kube-apiserver and at every other door. */
@ExtendWith(KubeTools.class)
class TeamPolicyIT {

    private static final Path POLICY = Path.of("examples/team-policy.yaml");
    private static final List<String> NEEDS =
            List.of("[memory-unlimited]", "[members-colocated]", "[three-members]", "[recent-release]");
    private static final String APART =
            "{podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: db}}}]}}";
    private static final String EXCEPTIONS = """
            exceptions:
              - {namespace: default, name: spared, rules: [three-members], reason: a trial, until: 2999-01-01}
              - {namespace: default, name: lapsed, rules: [three-members], reason: over, until: 2020-01-01}
              - {namespace: default, name: gone, rules: [three-members], reason: deleted}
              - {namespace: default, name: sound, rules: [three-members], reason: grown}
              - {namespace: other, name: unseen, rules: [three-members], reason: elsewhere}
            """;

    @TempDir
    static Path folder;

    @AutoClose
    static Aggregation cluster;

    static ControlPlane plane;
    static Path policy;

    @BeforeAll
    static void start() throws Exception {
        policy = Files.writeString(folder.resolve("team.yaml"), Files.readString(POLICY) + EXCEPTIONS);
        cluster = new Aggregation(folder, "policy:\n" + Files.readString(policy).indent(2));
        plane = cluster.plane;
        plane.installCrd();
        cluster.startPod();
        for (ObjectNode lacking : List.of(kstone("a", false), statefulSet(false))) {
            await().atMost(Child.PATIENCE)
                    .until(() -> plane.kubectlOn(lacking, "create", "--dry-run=server")
                            .output()
                            .contains(NEEDS.get(0)));
        }
    }

    private static ObjectNode kstone(String name, boolean isSound) {
        return merged(
                Fixtures.cluster("metadata: {namespace: default, name: " + name + "}"),
                yaml(
                        isSound
                                ? "spec: {version: 3.5.20, template: {labels: {app: db}, affinity: " + APART
                                        + ", resources: {limits: {memory: 2Gi}}}}"
                                : "spec: {size: 2, version: 3.5.6}"));
    }

    private static ObjectNode statefulSet(boolean isSound) {
        ObjectNode set = merged(
                yaml(Path.of("src/test/resources/forms/workload.yaml")).get("sound"),
                yaml("spec: {selector: {matchLabels: {app: db}}, template: {metadata: {labels: {app: db}}}}"));
        set.withObject("/spec/volumeClaimTemplates/0/spec")
                .putArray("accessModes")
                .add("ReadWriteOnce");
        ObjectNode container = set.withObject("/spec/template/spec/containers/0")
                .put("image", "quay.io/coreos/etcd:v3.5." + (isSound ? 20 : 6));
        if (isSound) {
            container.set("resources", yaml("limits: {memory: 2Gi}"));
            return merged(set, yaml("spec: {template: {spec: {affinity: " + APART + "}}}"));
        }
        return (ObjectNode) Fixtures.json(merged(set, yaml("spec: {replicas: 2}"))
                .toString()
                .replace(",orders-2=http://orders-2.orders:2380", ""));
    }

    @Test
    void fourNeedsAreMetForBothFormsInUnderTwentyLines() throws Exception {
        assertThat(Files.readAllLines(POLICY)).hasSizeLessThan(20);
        assertThat(Files.readString(POLICY)).endsWith(Docs.block("docs/policy.md", "## Your own rules", "yaml"));

        for (ObjectNode lacking : List.of(kstone("lacking", false), statefulSet(false))) {
            List<String> denials = check(lacking).denials();
            assertThat(denials)
                    .map(denial -> denial.substring(denial.lastIndexOf('[')))
                    .isEqualTo(NEEDS);
            assertThat(plane.kubectlOn(lacking, "create").failed()).contains(denials);
        }
        for (ObjectNode sound : List.of(kstone("fine", true), statefulSet(true))) {
            assertThat(check(sound).exitCode()).isZero();
            assertThat(plane.kubectlOn(sound, "create").succeeded()).doesNotContain("Warning");
        }
        assertThat(plane.kubectl("patch", "etcd", "fine", "--type=merge", "-p={\"spec\":{\"size\":2}}")
                        .failed())
                .contains("[three-members]");
        assertThat(cluster.pod.metrics())
                .containsPattern("etcd_admission_findings_total\\{action=\"deny\",rule=\"three-members\"} [1-9]");
    }

    @Test
    void anExceptionHoldsAtEveryDoorAndTheAuditFindsThoseThatDoNothing() throws Exception {
        String single = "spec: {size: 1}";
        ObjectNode spared = merged(kstone("spared", true), yaml(single));
        assertThat(check(spared).exitCode()).isZero();
        assertThat(plane.kubectlOn(spared, "create").succeeded())
                .contains("(excepted by the policy until 2999-01-01: a trial)");
        cluster.pod
                .process()
                .awaitUntil(() -> Files.readString(plane.auditLog()).contains("/excepted-rules\":\"three-members\""));
        await().atMost(Child.PATIENCE)
                .until(() -> plane.kubectl("get", "etcdclusterreport", "spared", "-o=json")
                        .output()
                        .contains("a trial"));

        ObjectNode lapsed = merged(kstone("lapsed", true), yaml(single));
        assertThat(plane.kubectlOn(lapsed, "create").failed()).contains("exception ended on 2020-01-01");
        plane.kubectlOn(
                        merged(
                                lapsed,
                                yaml("metadata: {annotations: {admission.etcd.tkestack.io/waive: three-members}}")),
                        "create")
                .succeeded();
        assertThat(plane.kubectl("label", "etcd", "lapsed", "a=b").succeeded()).contains("already stored");
        plane.kubectlOn(kstone("sound", true), "create").succeeded();

        CommandRun audit = audit("json");
        assertThat(audit.denials()).singleElement().asString().endsWith("[three-members]");
        assertThat(audit.notes()).singleElement().asString().contains("a waiver of \"three-members\" is left");
        assertThat(audit.json().get("notes").findValuesAsText("message"))
                .satisfiesExactly(
                        message ->
                                assertThat(message).contains("default/lapsed on line 17", "expired after 2020-01-01"),
                        message -> assertThat(message).contains("default/gone", "no such object"),
                        message -> assertThat(message).contains("default/sound", "breaks none of its rules"));
        assertThat(audit("json", "-l=a=b").json().get("notes")).hasSize(1);
        for (Output format : List.of(Output.SARIF, Output.GITLAB)) {
            assertThat(PrintedRemarks.in(
                            format,
                            audit(format.name().toLowerCase(Locale.ROOT)).out()))
                    .contains("deny cluster/default/EtcdCluster/lapsed:1 three-members");
        }
    }

    private static CommandRun check(ObjectNode object) throws IOException {
        return CommandRun.of(
                "check",
                "--policy",
                policy,
                "-o",
                "json",
                Files.writeString(folder.resolve("object.json"), object.toString()));
    }

    private static CommandRun audit(String format, String... flags) {
        return CommandRun.of("audit", "--kubeconfig", plane.kubeconfig(), "--policy", policy, "-o", format, flags);
    }
}
