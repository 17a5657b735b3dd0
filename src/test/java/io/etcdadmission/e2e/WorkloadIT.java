package io.etcdadmission.e2e;

import static io.etcdadmission.Fixtures.yaml;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.etcdadmission.CommandRun;
import io.etcdadmission.Fixtures;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.commons.io.function.Uncheck;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The forms workload and kubeadm behind a real kube-apiserver, as the chart installs them by default. */
@ExtendWith(KubeTools.class)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class WorkloadIT {
    private static final ObjectNode BROKEN = (ObjectNode) yaml(Path.of("examples/statefulset.yaml"));
    private static final String ETCD = "image: quay.io/coreos/etcd:v3.6.14, command: [etcd, --enable-v2]";
    private static final String REVIEWS = "etcd_admission_reviews_total";
    private static final String CONTROL_PLANES = "kubeadmcontrolplanes.controlplane.cluster.x-k8s.io";

    @TempDir
    static Path folder;

    @AutoClose
    static Aggregation cluster;

    static ControlPlane plane;

    @BeforeAll
    static void start() throws Exception {
        cluster = new Aggregation(folder);
        plane = cluster.plane;
        plane.shell("""
                kubectl create namespace old
                for namespace in default old guard; do kubectl create serviceaccount default -n $namespace; done
                """).succeeded();
        plane.kubectlOn(yaml("""
                apiVersion: apiextensions.k8s.io/v1
                kind: CustomResourceDefinition
                metadata: {name: %s, annotations: {api-approved.kubernetes.io: unapproved}}
                spec:
                  group: controlplane.cluster.x-k8s.io
                  scope: Namespaced
                  names: {kind: KubeadmControlPlane, plural: kubeadmcontrolplanes}
                  versions:
                    - {name: v1beta1, served: true, storage: false, schema: &any {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}
                    - {name: v1beta2, served: true, storage: true, schema: *any}
                """.formatted(CONTROL_PLANES)), "create").succeeded();
        OtherCrds.awaitListed(plane, CONTROL_PLANES);
        // No pod of the webhook runs yet, so this stands for a StatefulSet that is older than the webhook.
        plane.kubectlOn(BROKEN, "create", "-n=old").succeeded();
        cluster.startPod();
        await().atMost(Child.PATIENCE)
                .until(() ->
                        plane.kubectlOn(BROKEN, "create", "--dry-run=server").exitCode() != 0);
    }

    @Test
    void aBrokenStatefulSetIsDeniedAndAMendedOneIsGuarded() throws Exception {
        assertThat(plane.kubectlOn(BROKEN, "apply").failed())
                .contains("The StatefulSet \"etcd\" is invalid", "args[0]: etcd 3.6.14 has no flag \"enable-v2\"");

        ObjectNode mended = BROKEN.deepCopy();
        mended.withArray("/spec/template/spec/containers/0/args").remove(0);
        assertThat(plane.kubectlOn(mended, "apply").succeeded()).doesNotContain("Warning");
        assertThat(plane.kubectl("set", "image", "sts/etcd", "etcd=quay.io/coreos/etcd:v3.5.33")
                        .failed())
                .contains("[version-downgrade]");
        assertThat(plane.kubectl("patch", "sts/etcd", "-p", "{\"spec\": {\"replicas\": 5}}")
                        .failed())
                .contains("[replicas-membership]");

        plane.kubectl("label", "sts/etcd", "admission.etcd.tkestack.io/protected=true")
                .succeeded();
        assertThat(plane.kubectl("delete", "sts/etcd").failed()).contains("[delete-protected]");
    }

    @Test
    void aForcedApplyOfADeniedChangeLeavesTheObject() throws Exception {
        ObjectNode sound = sound("forced");
        plane.kubectlOn(sound, "apply").succeeded();
        String stored = uidAndImage("forced");

        String refusal = plane.kubectlOn(sound.toString().replace("v3.6.14", "v3.5.33"), "apply", "--force")
                .failed();

        assertThat(refusal)
                .contains(
                        "Forbidden",
                        "\n* spec.template.spec.containers[0].image: 3.5.33 is a downgrade",
                        "[version-downgrade]");
        assertThat(uidAndImage("forced")).isEqualTo(stored);
    }

    @Test
    void soDoesAForcedHelmUpgrade() throws Exception {
        Path chart = Files.createDirectories(folder.resolve("store/templates")).getParent();
        Files.writeString(chart.resolve("Chart.yaml"), "{apiVersion: v2, name: store, version: 1.0.0}");
        Files.writeString(
                chart.resolve("templates/etcd.yaml"),
                new YAMLMapper().writeValueAsString(sound("helmed")).replace("v3.6.14", "{{ .Values.tag }}"));
        plane.helm(List.of("install", "store", chart.toString(), "--set=tag=v3.6.14", "--server-side=false"))
                .succeeded();
        String stored = uidAndImage("helmed");

        for (String force : List.of("--force-replace --server-side=false", "--force-conflicts --server-side=true")) {
            String refusal = plane.helm(
                            List.of(("upgrade store " + chart + " --set=tag=v3.5.33 " + force).split(" ", -1)))
                    .failed();

            assertThat(refusal).contains("3.5.33 is a downgrade", "[version-downgrade]");
            assertThat(uidAndImage("helmed")).isEqualTo(stored);
        }
    }

    @Test
    void scalingTo0IsDeniedUntilTheAdviceIsFollowed() throws Exception {
        plane.kubectlOn(
                        Fixtures.merged(
                                sound("scaled"),
                                yaml("spec: {persistentVolumeClaimRetentionPolicy: {whenScaled: Delete}}")),
                        "create")
                .succeeded();

        assertThat(plane.kubectl("patch", "sts/scaled", "-p", "{\"spec\": {\"replicas\": 0}}")
                        .failed())
                .contains("write Retain [scale-deletes-claims]");
        plane.kubectl(
                        "patch",
                        "sts/scaled",
                        "-p",
                        "{\"spec\": {\"replicas\": 0, \"persistentVolumeClaimRetentionPolicy\": {\"whenScaled\": \"Retain\"}}}")
                .succeeded();
    }

    @Test
    void checkDeniesTheUpdatesThatKubernetesRefuses() throws Exception {
        ObjectNode sound = sound("fixed");
        plane.kubectlOn(sound, "apply").succeeded();
        Path old = Files.writeString(folder.resolve("old.json"), sound.toString());
        Map<String, Boolean> isRefused = Map.of(
                "serviceName: other", true,
                "podManagementPolicy: Parallel", true,
                "podManagementPolicy: OrderedReady", false,
                "volumeClaimTemplates: [{metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 16Gi}}}}]",
                        true,
                "volumeClaimTemplates: [{metadata: {name: data, labels: {a: b}}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 8Gi}}}}]",
                        true,
                "volumeClaimTemplates: [{metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], volumeMode: Filesystem, resources: {requests: {storage: 8192Mi}}}}]",
                        false);

        for (Map.Entry<String, Boolean> change : isRefused.entrySet()) {
            ObjectNode changed = Fixtures.merged(sound, yaml("spec: {" + change.getKey() + "}"));
            Path file = Files.writeString(folder.resolve("changed.json"), changed.toString());

            assertThat(List.of(
                            plane.kubectlOn(changed, "apply", "--dry-run=server")
                                            .exitCode()
                                    != 0,
                            CommandRun.of("check", "--old", old, file).out().contains("[update-refused]"),
                            CommandRun.of("check", "--live", "--kubeconfig", plane.kubeconfig(), file)
                                    .out()
                                    .contains("[update-refused]")))
                    .as(change.getKey())
                    .containsOnly(change.getValue());
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "image: own, command: [bash, -ec], args: ['select a in b; do exec /bin/etcd; done']",
                "image: own, env: [{name: ETCD_LISTEN_CLIENT_URLS, value: 'http://0.0.0.0:2379'}]",
                "image: 'mirror.example/etcd:v3.6.14', command: [/start], ports: [{containerPort: 2379}]"
            })
    void anUnreadEtcdIsAdmittedWithAWarning(String container) throws Exception {
        assertThat(plane.kubectlOn(
                                workload("Deployment", "{name: any}", "containers: [{name: a, " + container + "}]"),
                                "create",
                                "--dry-run=server")
                        .succeeded())
                .containsPattern("Warning: .*\\[settings-unread]");
    }

    @Test
    void anUnreadEtcdFailsAnAudit() throws Exception {
        plane.kubectl("create", "namespace", "scripted").succeeded();
        plane.kubectlOn(
                        workload(
                                "Deployment",
                                "{name: kv}",
                                "containers: [{name: a, image: etcd, command: [/start.sh], ports: [{containerPort: 2379}]}]"),
                        "create",
                        "-n=scripted")
                .succeeded();

        CommandRun strict = CommandRun.of("audit", "-n=scripted", "--kubeconfig", plane.kubeconfig());
        CommandRun lenient =
                CommandRun.of("audit", "-n=scripted", "--kubeconfig", plane.kubeconfig(), "--allow-unread");

        assertThat(strict.err()).hasLineCount(1).contains("scripted/kv: this etcd is unread");
        assertThat(List.of(strict, lenient))
                .allMatch(run -> run.out().matches("(?s).*0 checked, .*, 1 unread\n.*"))
                .extracting(CommandRun::exitCode)
                .containsExactly(2, 0);
    }

    @Test
    void theConfigMapsOfTheClusterAreReadAndCanBeChangedAlone() throws Exception {
        plane.kubectl("create", "namespace", "mapped").succeeded();
        ObjectNode set = sound("kv");
        set.withObject("/spec/template/spec/containers/0").set("envFrom", yaml("[{configMapRef: {name: settings}}]"));
        plane.kubectlOn(set, "create", "-n=mapped").succeeded();
        plane.kubectl("create", "configmap", "settings", "-n=mapped", "--from-literal=ETCD_MAX_WALS=x")
                .succeeded();
        Function<Object, CommandRun> check = object -> CommandRun.of(
                "check",
                "--live",
                "-n=mapped",
                "--kubeconfig",
                plane.kubeconfig(),
                Uncheck.get(() -> Files.writeString(folder.resolve("live.yaml"), object.toString())));
        String configMap = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}\ndata:\n  %s\n";

        CommandRun audit = CommandRun.of("audit", "-n=mapped", "--kubeconfig", plane.kubeconfig());

        assertThat(audit.out())
                .contains("ConfigMap[settings].data[ETCD_MAX_WALS]", "[flag-value]", "1 checked, 1 denied");
        assertThat(check.apply(configMap.formatted("ETCD_DATA_DIR: /d")).out())
                .contains("live.yaml:5: deny: mapped/kv", "[flag-env-conflict]");
        assertThat(check.apply(configMap.formatted("ETCD_MAX_WALS: '5'")).out())
                .contains("1 checked, 0 denied, 0 warned");
        assertThat(check.apply(set).out()).contains("already stored, so not blocking", "1 checked, 0 denied");
    }

    private static ObjectNode sound(String name) {
        ObjectNode sound = (ObjectNode) Fixtures.json(BROKEN.toString().replaceAll("etcd-(\\d)", name + "-$1"));
        sound.withObject("/metadata").put("name", name);
        sound.withArray("/spec/template/spec/containers/0/args").remove(0);
        return sound;
    }

    private static String uidAndImage(String name) throws Exception {
        return plane.kubectl(
                        "get", "sts", name, "-o=jsonpath={.metadata.uid} {.spec.template.spec.containers[0].image}")
                .succeeded();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "containers: [{name: a, image: nginx}, {name: b, image: mirror.example/own, command: [/usr/bin/etcd, --max-wals=x]}]",
                "containers: [{name: a, image: nginx}], initContainers: [{name: b, restartPolicy: Always, " + ETCD
                        + "}]",
                "containers: [{name: a, image: 'bitnami/etcd:3.6.4-debian-12-r3'}]",
                "containers: [{name: a, image: own, command: [sh, -c, 'IP=$(hostname -i) etcd --max-wals=x']}]",
                "containers: [{name: a, image: own, command: [bash, -ec], args: ['export ETCD_MAX_WALS=x; cd /data && /bin/etcd']}]",
                "containers: [{name: a, image: own, command: [sh, -c, 'F=--max-wals=x; exec \"/bin/etcd\" \"$F\"']}]",
                "containers: [{name: a, image: own, command: [tini, --, etcd, --max-wals=x]}]",
                "containers: [{name: a, image: 'bitnami/etcd', command: [/opt/bitnami/scripts/etcd/run.sh, --max-wals=x]}]",
                "containers: [{name: a, image: 'mirror.example:5000/etcd-arm64:3.5.21-0', args: [etcd, --max-wals=x]}]"
            })
    void everyWayToRunEtcdReachesTheWebhook(String pod) throws Exception {
        for (String kind : List.of("Deployment", "DaemonSet", "ReplicaSet", "ReplicationController", "Pod")) {
            assertThat(plane.kubectlOn(workload(kind, "{name: any}", pod), "create")
                            .failed())
                    .contains("The " + kind + " \"any\" is invalid")
                    .containsPattern("\\[(flag|bitnami)-");
        }
    }

    @Test
    void whatRunsNoEtcdOrMustComeBackCausesNoCall() throws Exception {
        double calls = cluster.pod.metric(REVIEWS);
        plane.kubectlOn(workload("Deployment", "{name: web}", "containers: [{name: a, image: nginx}]"), "create")
                .succeeded();
        plane.kubectl("set", "image", "deploy/web", "a=nginx:2").succeeded();
        plane.kubectl("delete", "deploy/web").succeeded();
        for (ObjectNode object : List.of(
                workload(
                        "Deployment",
                        "{name: api}",
                        "containers: [{name: a, image: apiserver, command: [apiserver, --etcd-servers=x, --dir=/etcd]}]"),
                workload(
                        "Pod",
                        "{name: client}",
                        "containers: [{name: a, image: 'quay.io/coreos/etcd:v3.6.14', command: [sleep, '9']}]"),
                workload(
                        "Pod",
                        "{name: owned, ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: a, uid: b, controller: true}]}",
                        "containers: [{name: a, " + ETCD + "}]"),
                workload("Deployment", "{name: ours, namespace: guard}", "containers: [{name: a, " + ETCD + "}]"),
                mirrorPod("default"))) {
            plane.kubectlOn(object, "create", "--dry-run=server").succeeded();
        }

        assertThat(cluster.pod.metric(REVIEWS)).isEqualTo(calls);
    }

    @Test
    void aWorkloadThatAnOperatorOwnsOnlyGetsWarnings() throws Exception {
        String metadata =
                "{name: owned, ownerReferences: [{apiVersion: example.com/v1, kind: Database, name: a, uid: b, controller: true}]}";

        assertThat(plane.kubectlOn(
                                workload("Deployment", metadata, "containers: [{name: a, " + ETCD + "}]"),
                                "create",
                                "--dry-run=server")
                        .succeeded())
                .contains("Warning", "not blocking, as a controller owns this Deployment");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            v1beta1 | {quota-backend-bytes: 8Gi}
            v1beta2 | [{name: quota-backend-bytes, value: 8Gi}]
            """)
    void aControlPlaneIsDeniedInEitherVersion(String version, String extraArgs) throws Exception {
        assertThat(plane.kubectlOn(controlPlane(version, extraArgs), "create").failed())
                .contains("write 8589934592 [flag-value]");
    }

    @Test
    void auditAndReportsFindEveryEtcd() throws Exception {
        plane.kubectlOn(mirrorPod("old"), "create").succeeded();
        plane.kubectlOn(controlPlane("v1beta2", "[]"), "create", "-n=old").succeeded();
        plane.kubectlOn(
                        workload("Deployment", "{name: web}", "containers: [{name: a, image: nginx}]"),
                        "create",
                        "-n=old")
                .succeeded();
        String ofStatefulSet =
                "{name: etcd-0, ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: etcd, uid: b, controller: true}]}";
        plane.kubectlOn(workload("Pod", ofStatefulSet, "containers: [{name: a, " + ETCD + "}]"), "create", "-n=old")
                .succeeded();

        Child.Result audit = Jar.shell(
                "$EA audit -n old", Map.of("KUBECONFIG", plane.kubeconfig().toString()));
        assertThat(audit.exitCode()).isOne();
        assertThat(audit.output())
                .contains(
                        "StatefulSet: deny: old/etcd: ",
                        "Pod: warn: old/etcd-node-a: ",
                        "this is a static Pod of nodes/node-a",
                        "3 checked, 1 denied, 1 warned")
                .containsPattern("RULE +DENIED +WARNED\nflag-unknown +1 +1\nstorage-missing +0 +1\n\\z");

        Path limited = plane.kubeconfigOfAccount("limited");
        plane.shell("""
                kubectl create role limited -n old --verb=list --resource=statefulsets
                kubectl create rolebinding limited -n old --role=limited --serviceaccount=default:limited
                """).succeeded();
        Child.Result partial =
                Jar.shell("$EA audit -n old --profile compatible", Map.of("KUBECONFIG", limited.toString()));
        assertThat(partial.succeeded()).contains("the kind Pod is left out", "1 checked, 0 denied, 1 warned");

        OtherCrds.awaitListed(plane, "etcdclusterreports.admission.etcd.tkestack.io");
        await().atMost(Child.PATIENCE)
                .untilAsserted(() -> assertThat(plane.kubectl("get", "etcdclusterreports", "-n=old", "--no-headers")
                                .output())
                        .hasLineCount(3)
                        .containsPattern("etcd +3 +v3.6.14 +1 +0 +flag-unknown +workload")
                        .containsPattern("etcd-node-a .* v3.6.14 +0 +2 +flag-unknown +workload")
                        .containsPattern("etcd.kubeadmcontrolplane +3 +3.6.5-0 +0 +0 +<none> +kubeadm"));
    }

    @Test
    void aManifestEqualsWhatTheApiServerMadeOfIt() throws Exception {
        ObjectNode ephemeral = Fixtures.merged(
                BROKEN, yaml("{metadata: {name: scratch}, spec: {replicas: 1, volumeClaimTemplates: null}}"));
        ObjectNode container = ephemeral.withObject("/spec/template/spec/containers/0");
        container.remove(List.of("args", "volumeMounts"));
        container.set("resources", yaml("limits: {cpu: 0.5, memory: 2048Mi}"));
        plane.kubectlOn(ephemeral, "create").succeeded();
        Path manifest = Files.writeString(folder.resolve("scratch.json"), ephemeral.toString());
        String check = "$EA check --live " + manifest;
        Map<String, String> kubeconfig = Map.of("KUBECONFIG", plane.kubeconfig().toString());

        assertThat(Jar.shell(check, kubeconfig).succeeded()).startsWith("1 checked, 0 denied, 0 warned");
        container.putArray("args").add("--log-level=warn");
        Files.writeString(manifest, ephemeral.toString());
        assertThat(Jar.shell(check, kubeconfig).failed()).contains("[ephemeral-restart]");
        assertThat(plane.kubectl("rollout", "restart", "sts/scratch").failed()).contains("[ephemeral-restart]");
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void whileTheWebhookIsDownEverythingIsAdmitted() throws Exception {
        cluster.pod.close();

        plane.kubectlOn(Fixtures.merged(BROKEN, yaml("metadata: {name: unguarded}")), "create")
                .succeeded();
        plane.kubectlOn(workload("Deployment", "{name: unguarded}", "containers: [{name: a, image: nginx}]"), "create")
                .succeeded();
    }

    private static ObjectNode workload(String kind, String metadata, String pod) {
        String spec = kind.equals("Pod")
                ? pod
                : (kind.equals("ReplicationController") ? "" : "selector: {matchLabels: {a: b}}, ")
                        + "template: {metadata: {labels: {a: b}}, spec: {" + pod + "}}";
        return (ObjectNode) yaml("{apiVersion: %s, kind: %s, metadata: %s, spec: {%s}}"
                .formatted(kind.matches("Pod|ReplicationController") ? "v1" : "apps/v1", kind, metadata, spec));
    }

    private static ObjectNode mirrorPod(String namespace) {
        return workload(
                "Pod",
                "{name: etcd-node-a, namespace: " + namespace
                        + ", annotations: {kubernetes.io/config.mirror: a}, ownerReferences: [{apiVersion: v1, kind: Node, name: node-a, uid: b, controller: true}]}",
                "nodeName: node-a, containers: [{name: a, " + ETCD + "}]");
    }

    private static JsonNode controlPlane(String version, String extraArgs) {
        return yaml("""
                apiVersion: controlplane.cluster.x-k8s.io/%s
                kind: KubeadmControlPlane
                metadata: {name: etcd}
                spec: {replicas: 3, version: v1.34.3, kubeadmConfigSpec: {clusterConfiguration: {etcd: {local: {extraArgs: %s}}}}}
                """.formatted(version, extraArgs));
    }
}
