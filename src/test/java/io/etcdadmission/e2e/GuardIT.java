package io.etcdadmission.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.Fixtures;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.function.ThrowingSupplier;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each row of the table in docs/guard.md, and each request that must always pass. */
@ExtendWith(KubeTools.class)
class GuardIT {
    private static final String OFF = "metadata: {annotations: {admission.etcd.tkestack.io/guard: 'off'}}";
    private static final String PROTECT = "metadata: {labels: {admission.etcd.tkestack.io/protected: 'true'}}";
    private static final String CLAIM = "persistentvolumeclaims/data-etcd-";

    @AutoClose
    static GuardedPlane guarded;

    static ControlPlane plane;
    PlayedEtcd etcd;

    @BeforeAll
    static void install(@TempDir Path folder) throws Exception {
        guarded = new GuardedPlane(folder);
        plane = guarded.plane;
    }

    @BeforeEach
    void makeANamespace() throws Exception {
        etcd = new PlayedEtcd(plane);
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 5})
    void evictionsThatArriveAtOnceTakeTurns(int size) throws Exception {
        etcd.start(size);
        ExecutorService threads = Executors.newFixedThreadPool(size);
        List<CompletableFuture<PlayedEtcd.Answer>> calls = IntStream.range(0, size)
                .mapToObj(i -> CompletableFuture.supplyAsync(() -> etcd.evict(i), threads))
                .toList();
        List<Integer> held = IntStream.range(0, size)
                .filter(i -> calls.get(i).join().code() != 201)
                .boxed()
                .toList();
        threads.shutdown();

        assertThat(held).hasSize(size / 2 + 1);
        for (int member : held) {
            assertThat(calls.get(member).join().refused(429))
                    .contains("quorum of etcd is at stake", "[quorum-at-stake]")
                    .endsWith("annotate --overwrite pod etcd-" + member + " admission.etcd.tkestack.io/guard=off");
            assertThat(calls.get(member).join().body().get("reason").asText()).isEqualTo("TooManyRequests");
        }
        for (int member : held) {
            IntStream.range(0, size).forEach(etcd::bringUp);
            assertThat(etcd.evict(member).admitted()).isEmpty();
        }
    }

    @Test
    void aDryRunIsJudgedButTakesNoTurn() throws Exception {
        etcd.start(3);
        etcd.evict("etcd-0", "{dryRun: [All]}").admitted();
        etcd.delete("pods/etcd-1?dryRun=All").admitted();
        etcd.call("PATCH", etcd.statefulSet + "?dryRun=All", "spec: {replicas: 2}")
                .admitted();
        etcd.delete(CLAIM + "1?dryRun=All").admitted();

        etcd.evict(0).admitted();
        etcd.evict("etcd-1", "{dryRun: [All]}").refused(429);
    }

    @Test
    void deletingEveryPodDeletesOne() throws Exception {
        etcd.start(3);
        List<String> before = List.of(etcd.uidOf(0), etcd.uidOf(1), etcd.uidOf(2));

        assertThat(etcd.delete("pods?labelSelector=app%3Detcd").refused(403))
                .contains("Pod \"etcd-1\" may not be deleted now", "etcd-0 is down");
        assertThat(etcd.kubectl("delete pod etcd-2 --force --grace-period=0").failed())
                .contains("[quorum-at-stake]");

        assertThat(List.of(etcd.uidOf(0), etcd.uidOf(1), etcd.uidOf(2)))
                .filteredOn(before::contains)
                .hasSize(2);
    }

    @Test
    void aDrainWaitsWithOneLineInTheLogAndThenFinishes() throws Exception {
        etcd.start(etcd.manifest(3), 0, 1).bringUp("etcd-2", "node-6");
        etcd.bringDown(0);

        try (Child drain = Child.start(List.of(
                KubeTools.path("kubectl"),
                "--kubeconfig=" + plane.kubeconfig(),
                "--cache-dir=" + plane.kubeconfig().resolveSibling("kubectl"),
                "drain",
                "node-6"))) {
            drain.awaitUntil(() ->
                    drain.output().contains("will retry") && drain.output().contains("etcd-0 is down"));
            for (int i = 0; i < 20; i++) {
                etcd.evict(2).refused(429);
            }
            assertThat(guarded.log().lines().filter(line -> line.contains(etcd.namespace)))
                    .hasSizeBetween(1, 2)
                    .allMatch(line -> line.contains("quorum-at-stake"));
            assertThat(guarded.metric("etcd_admission_guard_longest_hold_seconds"))
                    .isPositive();

            etcd.bringUp(0);
            assertThat(drain.awaitExit(Child.PATIENCE).succeeded()).contains("node/node-6 drained");
        }
    }

    @Test
    void aRolloutWaitsForABrokenMemberThatItsAdviceRepairs() throws Exception {
        etcd.start(
                        etcd.manifest(3)
                                .replace("  serviceName:", "  updateStrategy: {type: RollingUpdate}\n  serviceName:"),
                        0,
                        1,
                        2)
                .bringDown(0);
        String healthy = etcd.uidOf(2);

        etcd.kubectl("set env statefulset/etcd REPAIRED=yes").succeeded();
        String events = await().atMost(Child.PATIENCE)
                .until(
                        () -> etcd.kubectl("get events -o 'jsonpath={.items[*].message}'")
                                .output(),
                        text -> text.contains("[quorum-at-stake]"));
        assertThat(etcd.uidOf(2)).isEqualTo(healthy);

        etcd.follow(events.lines()
                .filter(line -> line.endsWith("[quorum-at-stake]"))
                .findFirst()
                .orElseThrow());
        etcd.bringUp(0);
        assertThat(etcd.kubectl("set env pod/etcd-0 --list").succeeded()).contains("REPAIRED=yes");
        await().atMost(Child.PATIENCE).until(() -> !etcd.uidOf(2).equals(healthy));
    }

    @Test
    void aClaimGoesOnlyWhileTheOthersHoldTheData() throws Exception {
        etcd.start(3);

        etcd.delete(CLAIM + 0).admitted();
        assertThat(etcd.delete(CLAIM + 1).refused(403))
                .contains("data of etcd is at stake", "etcd-0 has a deleted claim", "[data-at-stake]");
        etcd.evict(1).refused(429);
        etcd.bringDown(1);
        etcd.bringDown(2);
        String refusal = etcd.delete(CLAIM + 2).refused(403);

        etcd.follow(refusal.substring(refusal.lastIndexOf('\n')));
        etcd.delete(CLAIM + 2).admitted();
    }

    @Test
    void theClaimsOfOneMemberOrOfNoneStay() throws Exception {
        etcd.start(1).delete(CLAIM + 0).refused(403);
        etcd.scale(0).admitted();
        assertThat(etcd.delete(CLAIM + 0).refused(403)).contains("scaled to 0");

        etcd.call("DELETE", etcd.statefulSet, "").admitted();
        etcd.delete(CLAIM + 0).admitted();
    }

    @Test
    void aClaimThatIsNotBoundOrHoldsNoDataMayGo() throws Exception {
        plane.kubectlOn(
                        etcd.manifest(1)
                                + "    - {metadata: {name: backup}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}",
                        "apply")
                .succeeded();
        await().until(() -> !etcd.uidOf(0).isEmpty());
        etcd.call("PATCH", etcd.core + "/persistentvolumeclaims/backup-etcd-0/status", "status: {phase: Bound}")
                .admitted();

        etcd.delete("persistentvolumeclaims/backup-etcd-0").admitted();
        etcd.delete(CLAIM + 0).admitted();
    }

    @Test
    void scalingMeetsTheRulesOfAManifestAndKeepsAMajority() throws Exception {
        etcd.start(3);
        etcd.kubectl("wait --for=jsonpath={.status.readyReplicas}=3 statefulset/etcd")
                .succeeded();
        assertThat(etcd.kubectl("scale statefulset etcd --replicas=1").failed()).contains("[replicas-membership]");
        assertThat(etcd.scale(5).refused(403)).contains("has no member named");

        etcd.bringDown(0);
        assertThat(etcd.scale(2).refused(403)).contains("[quorum-at-stake]", "etcd-0 is down");
        assertThat(etcd.call("PATCH", etcd.statefulSet, "spec: {replicas: 2}").refused(403))
                .contains("[quorum-at-stake]")
                .endsWith("statefulset etcd admission.etcd.tkestack.io/guard=off");

        etcd.bringUp(0);
        assertThat(etcd.scale(2).admitted()).contains("etcdctl member remove");
        await().until(() -> etcd.uidOf(2).isEmpty());
        etcd.delete(CLAIM + 2).admitted();
    }

    @Test
    void scalingToZeroPassesUnlessTheClaimsWouldGo() throws Exception {
        etcd.start(3)
                .call("PATCH", etcd.statefulSet, "spec: {persistentVolumeClaimRetentionPolicy: {whenScaled: Delete}}")
                .admitted();
        assertThat(etcd.scale(0).refused(403)).contains("[scale-deletes-claims]");

        etcd.call("PATCH", etcd.statefulSet, "spec: {persistentVolumeClaimRetentionPolicy: {whenScaled: Retain}}")
                .admitted();
        etcd.scale(0).admitted();
        await().until(() -> etcd.kubectl("get pods -o name").output().isEmpty());
    }

    @Test
    void theNumbersStartWhereTheStatefulSetSays() throws Exception {
        etcd.start(
                etcd.manifest(3)
                        .replace("etcd-0", "etcd-3")
                        .replace("  serviceName:", "  ordinals: {start: 1}\n  serviceName:"),
                1,
                2,
                3);
        etcd.evict(1).admitted();
        etcd.evict(3).refused(429);
    }

    @Test
    void aProtectedEtcdKeepsItsNamespaceAndItsService() throws Exception {
        etcd.start(3).call("PATCH", etcd.statefulSet, PROTECT).admitted();
        etcd.kubectl("create service clusterip other --clusterip=None").succeeded();

        etcd.delete("services/other").admitted();
        assertThat(etcd.delete("services/etcd").refused(403)).contains("[protected-dependency]");
        String refusal = etcd.call("DELETE", etcd.core, "").refused(403);
        assertThat(refusal).contains("the data of the protected StatefulSet etcd");

        etcd.follow(refusal.substring(refusal.lastIndexOf('\n')));
        etcd.kubectl("delete namespace " + etcd.namespace).succeeded();
    }

    @Test
    void anUnprotectedNamespaceGoesWithAllThatIsInIt() throws Exception {
        etcd.start(3).bringDown(0);
        etcd.call("DELETE", etcd.core, "").admitted();
        assertThat(etcd.delete(CLAIM + 1).code()).isIn(200, 404);
        etcd.kubectl("wait --for=delete --timeout=100s namespace/" + etcd.namespace)
                .succeeded();
    }

    @Test
    void aWorkloadIsJudgedWithItsConfigMapsAndItsService() throws Exception {
        String manifest = etcd.manifest(3)
                .replace("          env:", "          envFrom: [{configMapRef: {name: settings}}]\n          env:");
        etcd.kubectl("create configmap settings --from-literal=ETCD_MAX_WALS=many")
                .succeeded();
        assertThat(plane.kubectlOn(manifest.replace("Addresses: true", "Addresses: false"), "apply")
                        .failed())
                .contains("ConfigMap[settings].data", "[flag-value]", "[cluster-cannot-form]");

        etcd.call("PATCH", etcd.core + "/configmaps/settings", "data: {ETCD_MAX_WALS: '5'}")
                .admitted();
        etcd.start(manifest, 0, 1, 2);
        assertThat(etcd.call("PATCH", etcd.core + "/configmaps/settings", "data: {ETCD_MAX_WALS: few}")
                        .admitted())
                .contains("reads this only when it restarts", "[flag-value]");
    }

    @Test
    void aSettingMayMoveOutOfAConfigMapThatHelmHasJustChanged() throws Exception {
        String withFlag = etcd.manifest(3)
                .replace("          env:", "          envFrom: [{configMapRef: {name: settings}}]\n          env:");
        etcd.kubectl(
                        "create configmap settings --from-literal=ETCD_MAX_WALS=5 --from-literal=ETCD_DATA_DIR=/var/lib/etcd")
                .succeeded();
        etcd.start(withFlag.replaceFirst(" +- --data-dir=.*\n", ""), 0, 1, 2);
        etcd.kubectl("wait --for=jsonpath={.status.readyReplicas}=3 statefulset/etcd")
                .succeeded();
        assertThat(plane.kubectlOn(withFlag, "apply").failed()).contains("[flag-env-conflict]");

        // Kubernetes records whole seconds.
        Thread.sleep(1000);
        etcd.call("PATCH", etcd.core + "/configmaps/settings", "data: {ETCD_DATA_DIR: null, ETCD_MAX_WALS: '6'}")
                .admitted();
        plane.kubectlOn(withFlag, "apply").succeeded();
    }

    @Test
    void kstonesPodsAreHeldByTheSizeOfTheirCluster() throws Exception {
        plane.kubectlOn(Fixtures.cluster("metadata: {name: orders, namespace: " + etcd.namespace + "}"), "create")
                .succeeded();
        for (int i = 0; i < 3; i++) {
            etcd.call("POST", etcd.core + "/pods", """
       metadata: {name: orders-etcd-%d, ownerReferences: [{apiVersion: apps.tkestack.io/v1, kind: TApp, name: orders-etcd, uid: a}]}
       spec: {terminationGracePeriodSeconds: 0, containers: [{name: etcd, image: "etcd:v3.5.16", command: [/usr/local/bin/etcd]}]}
       """.formatted(i)).admitted();
            etcd.bringUp("orders-etcd-" + i, "node-" + i);
        }

        etcd.evict("orders-etcd-0", "{}").admitted();
        assertThat(etcd.evict("orders-etcd-1", "{}").refused(429)).contains("orders-etcd-0 is down");
        assertThat(etcd.delete("pods/orders-etcd-1").admitted()).contains("an operator owns");
        etcd.kubectl("label etcd orders admission.etcd.tkestack.io/protected=true")
                .succeeded();
        etcd.call("DELETE", etcd.core, "").refused(403);
    }

    @Test
    void theOfficialOperatorsPodsAreHeldByTheSizeOfTheirCluster() throws Exception {
        plane.kubectlOn("""
      apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata: {name: etcdclusters.operator.etcd.io}
      spec:
        group: operator.etcd.io
        scope: Namespaced
        names: {kind: EtcdCluster, plural: etcdclusters}
        versions: [{name: v1alpha1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]
      """, "create").succeeded();
        etcd.kubectl("wait --for=condition=Established crd/etcdclusters.operator.etcd.io")
                .succeeded();
        String uid = etcd.call(
                        "POST",
                        "/apis/operator.etcd.io/v1alpha1/namespaces/" + etcd.namespace + "/etcdclusters",
                        "{apiVersion: operator.etcd.io/v1alpha1, kind: EtcdCluster, metadata: {name: etcd}, spec: {size: 5, version: v3.6.14}}")
                .body()
                .at("/metadata/uid")
                .asText();
        etcd.start(
                etcd.manifest(3)
                        .replace(
                                "annotations: {}",
                                "ownerReferences: [{apiVersion: operator.etcd.io/v1alpha1, kind: EtcdCluster, name: etcd, uid: "
                                        + uid + "}]"),
                0,
                1,
                2);

        assertThat(etcd.evict(0).refused(429)).contains("2 of its 5 members");
        etcd.bringDown(0);
        assertThat(etcd.delete(CLAIM + 1).admitted()).contains("an operator owns");
        assertThat(etcd.scale(1).admitted()).contains("not blocking");
    }

    @Test
    void aSmallClusterOnlyGetsAWarning() throws Exception {
        etcd.start(2);
        assertThat(etcd.evict(0).admitted()).contains("no member to spare");
        etcd.bringUp(0);
        assertThat(etcd.delete("pods/etcd-1").admitted()).contains("no member to spare");
        etcd.bringUp(1);
        assertThat(etcd.scale(1).admitted()).contains("no member to spare");
    }

    @Test
    void membersOnOneNodeMayAllGoAlthoughTheFirstHasLeftIt() throws Exception {
        etcd.start(etcd.manifest(3));
        for (int i = 0; i < 3; i++) {
            etcd.bringUp("etcd-" + i, "node-0");
        }
        for (int i = 0; i < 3; i++) {
            assertThat(etcd.evict(i).admitted()).contains("all members are on the node node-0");
        }
    }

    @Test
    void twoMembersOnOneNodeWaitForAThirdThatHasNoNodeYet() throws Exception {
        etcd.start(etcd.manifest(3), 0).bringUp("etcd-1", "node-0");
        etcd.evict(0).refused(429);
    }

    @Test
    void whatRepairsOrCleansUpAlwaysPasses() throws Exception {
        etcd.start(3).bringDown(0);
        String pod = etcd.core + "/pods/etcd-1";
        Supplier<PlayedEtcd.Answer> delete = () -> etcd.call("DELETE", pod + "?dryRun=All", "");
        delete.get().refused(403);
        etcd.delete("pods/etcd-0?dryRun=All").admitted();

        for (String user : List.of(
                "generic-garbage-collector", "pod-garbage-collector", "node-controller", "namespace-controller")) {
            etcd.call(
                            "DELETE",
                            pod + "?dryRun=All",
                            "",
                            "Impersonate-User",
                            "system:serviceaccount:kube-system:" + user,
                            "Impersonate-Group",
                            "system:masters")
                    .admitted();
        }
        etcd.call(
                        "DELETE",
                        pod + "?dryRun=All",
                        "",
                        "Impersonate-User",
                        "system:node:node-1",
                        "Impersonate-Group",
                        "system:masters")
                .admitted();

        for (String emptied :
                List.of("{unschedulable: true}", "{taints: [{key: karpenter.sh/disrupted, effect: NoSchedule}]}")) {
            etcd.call("PATCH", "/api/v1/nodes/node-1", "spec: " + emptied).admitted();
            assertThat(delete.get().admitted()).contains("drained by force");
            etcd.evict(1).refused(429);
            etcd.call("DELETE", pod, "", "Impersonate-User", "system:serviceaccount:kube-system:statefulset-controller")
                    .refused(403);
            etcd.call("PATCH", "/api/v1/nodes/node-1", "spec: {unschedulable: null, taints: null}")
                    .admitted();
        }

        for (String object : List.of(pod, etcd.statefulSet, etcd.core + "/" + CLAIM + 1)) {
            etcd.call("PATCH", object, OFF).admitted();
            delete.get().admitted();
            etcd.call("PATCH", object, OFF.replace("'off'", "null")).admitted();
            delete.get().refused(403);
        }

        etcd.call(
                        "PATCH",
                        pod + "/status",
                        "status: {conditions: [{type: Ready, status: 'True'}, {type: DisruptionTarget, status: 'True'}]}")
                .admitted();
        delete.get().admitted();

        etcd.bringDown(1);
        etcd.evict(2).admitted();
    }

    @Test
    void helmUninstallsAnEtcdWithAMemberDown(@TempDir Path chart) throws Exception {
        Files.writeString(chart.resolve("Chart.yaml"), "{apiVersion: v2, name: etcd, version: 1.0.0}");
        Files.writeString(Files.createDirectory(chart.resolve("templates")).resolve("etcd.yaml"), etcd.manifest(3));
        plane.helm(List.of("install", "etcd", chart.toString(), "-n", etcd.namespace))
                .succeeded();
        etcd.bringUp(1);
        etcd.bringUp(2);

        plane.helm(List.of("uninstall", "etcd", "-n", etcd.namespace, "--wait")).succeeded();

        await().atMost(Child.PATIENCE)
                .until(() -> etcd.kubectl("get pods -o name").output().isEmpty());
    }

    @Test
    void aDeletedStatefulSetTakesItsPodsAlong() throws Exception {
        etcd.start(3).kubectl("delete statefulset etcd --cascade=foreground").succeeded();
        assertThat(etcd.kubectl("get pods -o name").succeeded()).isEmpty();
        etcd.kubectl("delete pvc --all").succeeded();
    }

    @Test
    void aMemberOnALostNodeIsDownAndOneWithAnUnreadySidecarIsUp() throws Exception {
        String status =
                "status: {conditions: [{type: Ready, status: 'False'}], containerStatuses: [{name: etcd, ready: true}%s]}";
        etcd.start(3)
                .call("PATCH", etcd.core + "/pods/etcd-0/status", status.formatted(""))
                .admitted();
        etcd.evict(1).refused(429);

        etcd.call("PATCH", etcd.core + "/pods/etcd-0/status", status.formatted(", {name: backup, ready: false}"))
                .admitted();
        etcd.evict(1).admitted();
    }

    @Test
    void requestsThatCannotConcernEtcdCauseNoCall() throws Exception {
        String reviews = "etcd_admission_guard_requests_total";
        etcd.kubectl(
                        "create configmap web --from-literal=a=b; kubectl -n %s run web --image=nginx; kubectl -n %1$s expose pod web --port=80"
                                .formatted(etcd.namespace))
                .succeeded();
        List<String> targets = List.of("configmap", "eviction", "service");
        ThrowingSupplier<List<Double>> counts = () -> {
            List<Double> all = new ArrayList<>();
            for (String target : targets) {
                all.add(guarded.metric(reviews + "{result=\"admitted\",target=\"" + target));
            }
            return all;
        };
        List<Double> before = assertDoesNotThrow(counts);

        etcd.call("PATCH", etcd.core + "/configmaps/web", "data: {a: c}").admitted();
        etcd.evict("web", "{}").admitted();
        etcd.delete("services/web").admitted();

        assertThat(assertDoesNotThrow(counts)).isEqualTo(before);
    }

    @Test
    void anOldLeaseIsDeleted() throws Exception {
        String leases = "/apis/coordination.k8s.io/v1/namespaces/" + HelmRelease.NAMESPACE + "/leases";
        etcd.call(
                        "POST",
                        leases,
                        "{metadata: {name: old, labels: {admission.etcd.tkestack.io/turns: 'true'}}, spec: {renewTime: '2020-01-01T00:00:00.000000Z'}}")
                .admitted();
        await().atMost(Child.PATIENCE)
                .until(() -> etcd.call("GET", leases + "/old", "").code() == 404);
    }

    @Test
    void withoutItsRightsTheGuardBlocksNothing() throws Exception {
        etcd.start(3).bringDown(0);
        String binding = "/apis/rbac.authorization.k8s.io/v1/clusterrolebindings/" + HelmRelease.NAME + "-guard";
        JsonNode subjects = etcd.call("GET", binding, "").body().get("subjects");
        double failures = guarded.metric("etcd_admission_guard_failures_total");

        etcd.call("PATCH", binding, "subjects: null").admitted();
        try {
            await().until(() -> etcd.evict("etcd-1", "{dryRun: [All]}").code() == 201);
            assertThat(List.of(etcd.evict(1), etcd.delete(CLAIM + 2), etcd.scale(1)))
                    .allSatisfy(answer ->
                            assertThat(answer.admitted()).contains("could not check this request", "forbidden"));
            assertThat(guarded.metric("etcd_admission_guard_failures_total")).isGreaterThan(failures);
            assertThat(guarded.log()).contains("the guard admits requests unchecked");
        } finally {
            etcd.call("PATCH", binding, "subjects: " + subjects).admitted();
        }
    }
}
