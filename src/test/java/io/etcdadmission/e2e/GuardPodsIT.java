package io.etcdadmission.e2e;

import static io.etcdadmission.e2e.PodCluster.apply;
import static io.etcdadmission.e2e.PodCluster.install;
import static io.etcdadmission.e2e.PodCluster.patiently;
import static io.etcdadmission.e2e.PodCluster.run;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Disrupts a real etcd while a client keeps writing. The guard spares a cluster that lives on one node, and only one
 * node is real. So the first of five members waits for a second node, which is down, and one more may stop at a time.
 */
@Tag("pods")
@Execution(ExecutionMode.SAME_THREAD)
class GuardPodsIT {
    private static final int MAJORITY = 3;

    @AutoClose
    final EtcdPods etcd = new EtcdPods();

    // With this toleration, a drained member comes back although it has no other node to go to.
    final String manifest = etcd.ofSize(5)
            .replace(
                    "      containers:\n",
                    "      tolerations: [{key: node.kubernetes.io/unschedulable, operator: Exists}]\n      containers:\n");

    GuardPodsIT() throws Exception {
        apply("""
        apiVersion: v1
        kind: Node
        metadata: {name: down}
        ---
        apiVersion: v1
        kind: PersistentVolumeClaim
        metadata: {name: data-etcd-0, namespace: %s}
        spec: {storageClassName: on-the-other-node, accessModes: [ReadWriteOnce], resources: {requests: {storage: 9Gi}}}
        """.formatted(etcd.namespace)).succeeded();
    }

    @AfterAll
    static void uninstall() throws Exception {
        run(
                "helm uninstall %s -n %s --wait; kubectl delete namespace %2$s; kubectl delete node down",
                HelmRelease.NAME, HelmRelease.NAMESPACE);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void onlyTheGuardKeepsAMajorityUp(boolean isOn) throws Throwable {
        install(HelmRelease.CHART, "current", "--set networkPolicy.enabled=true,guard.enabled=" + isOn);
        start(manifest);

        List<Integer> fewest = List.of(
                fewestUpDuring(() -> run(
                        "for i in 1 2 3 4; do (for try in $(seq 200); do %s && break; sleep 1; done) & done; wait",
                        eviction("$i"))),
                fewestUpDuring(() -> etcd.tryKubectl("delete pods -l app=etcd")),
                fewestUpDuring(() ->
                        run("%s; kubectl -n %s rollout restart statefulset/etcd", eviction("1"), etcd.namespace)));

        System.out.println("Fewest members ready, with the guard " + (isOn ? "on: " : "off: ") + fewest);
        assertThat(fewest).allMatch(members -> isOn == (members >= MAJORITY));
        etcd.assertEachMemberHasEveryWrite(1, 5);
    }

    @Test
    void aDrainWaitsAndThenFinishes() throws Throwable {
        install(HelmRelease.CHART, "current", "");
        start(manifest);

        try {
            assertThat(fewestUpDuring(() -> assertThat(etcd.kubectl("drain node --pod-selector app=etcd --timeout=5m"))
                            .contains("will retry", "[quorum-at-stake]", "drained")))
                    .isEqualTo(MAJORITY);
        } finally {
            run("kubectl uncordon node");
        }
        etcd.assertEachMemberHasEveryWrite(1, 5);
    }

    @Test
    void theAdviceOfAHeldRolloutRepairsTheBrokenMember() throws Throwable {
        install(HelmRelease.CHART, "current", "");
        String repaired = manifest.replace("  serviceName:", "  updateStrategy: {type: RollingUpdate}\n  serviceName:");
        etcd.kubectl("create secret generic wals --from-literal=count=5");
        start(
                repaired.replace(
                        "          env:\n",
                        "          env:\n            - {name: ETCD_MAX_WALS, valueFrom: {secretKeyRef: {name: wals, key: count}}}\n"));
        etcd.kubectl("patch secret wals -p '{\"stringData\": {\"count\": \"many\"}}'");
        etcd.kubectl("delete pod etcd-1");
        etcd.awaitCrash(1, "ETCD_MAX_WALS");

        assertThat(fewestUpDuring(() -> {
                    apply(repaired).succeeded();
                    String events = patiently()
                            .until(
                                    () -> etcd.kubectl("get events -o 'jsonpath={.items[*].message}'"),
                                    text -> text.contains("[quorum-at-stake]"));
                    run("%s", StringUtils.substringBetween(events, "repairs it, run ", " [quorum-at-stake]"));
                }))
                .isEqualTo(MAJORITY);
        etcd.assertEachMemberHasEveryWrite(1, 5);
    }

    private void start(String first) throws Exception {
        apply(first).succeeded();
        awaitRollout();
        etcd.etcdctl(1, "put key value");
        etcd.keepWriting();
    }

    private void awaitRollout() {
        patiently()
                .until(
                        () -> etcd.kubectl(
                                "get statefulset etcd -o 'jsonpath={.status.updatedReplicas} {.status.readyReplicas}'"),
                        "5 4"::equals);
    }

    private String eviction(String member) {
        return "echo '{\"apiVersion\": \"policy/v1\", \"kind\": \"Eviction\", \"metadata\": {\"name\": \"etcd-'%2$s'\"}}' | kubectl create --raw /api/v1/namespaces/%1$s/pods/etcd-%2$s/eviction -f -"
                .formatted(etcd.namespace, member);
    }

    /** Follows every change of the pods until the four are ready again. */
    private int fewestUpDuring(Executable disruption) throws Throwable {
        try (Child watch = PodCluster.start(
                "exec kubectl -n " + etcd.namespace
                        + " get pods --watch -o 'jsonpath={.metadata.name} {.status.containerStatuses[0].ready}{.metadata.deletionTimestamp}{\"\\n\"}'")) {
            watch.awaitUntil(() -> !membersUp(watch).isEmpty());
            disruption.execute();
            patiently().until(() -> membersUp(watch).size() > 1);
            awaitRollout();
            patiently().until(() -> Iterables.getLast(membersUp(watch)) == 4);
            return Collections.min(membersUp(watch));
        }
    }

    private static List<Integer> membersUp(Child watch) {
        Map<String, Boolean> isUp = new HashMap<>();
        List<Integer> counts = new ArrayList<>();
        watch.output().lines().forEach(line -> {
            isUp.put(StringUtils.substringBefore(line, ' '), line.endsWith(" true"));
            if (isUp.size() == 5) {
                counts.add(Collections.frequency(isUp.values(), true));
            }
        });
        return counts;
    }
}
