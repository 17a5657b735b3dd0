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

/** Disrupts a real etcd whose members are on two nodes, while a client keeps writing. */
@Tag("pods")
@Execution(ExecutionMode.SAME_THREAD)
class GuardPodsIT {
    private static final String ON_BOTH_NODES = """
       tolerations: [{key: second, operator: Exists}]
       topologySpreadConstraints:
         - {topologyKey: kubernetes.io/hostname, maxSkew: 1, whenUnsatisfiable: DoNotSchedule, nodeTaintsPolicy: Honor, labelSelector: {matchLabels: {app: etcd}}}
       containers:
     """.indent(4);

    @AutoClose
    final EtcdPods etcd = new EtcdPods();

    final String manifest = etcd.manifest.replace("      containers:\n", ON_BOTH_NODES);

    GuardPodsIT() throws Exception {}

    @AfterAll
    static void uninstall() throws Exception {
        run("helm uninstall %s -n %s --wait; kubectl delete namespace %2$s", HelmRelease.NAME, HelmRelease.NAMESPACE);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void onlyTheGuardKeepsAMajorityUp(boolean isOn) throws Throwable {
        install(HelmRelease.CHART, "current", "--set networkPolicy.enabled=true,guard.enabled=" + isOn);
        etcd.start(manifest);
        etcd.keepWriting();

        List<Integer> fewest = List.of(
                fewestUpDuring(() -> run(
                        "for i in 0 1 2; do (for try in $(seq 200); do %s && break; sleep 1; done) & done; wait",
                        eviction("$i"))),
                fewestUpDuring(() -> etcd.tryKubectl("delete pods -l app=etcd")),
                fewestUpDuring(() ->
                        run("%s; kubectl -n %s rollout restart statefulset/etcd", eviction("0"), etcd.namespace)));

        System.out.println("Fewest members ready, with the guard " + (isOn ? "on: " : "off: ") + fewest);
        assertThat(fewest).allMatch(members -> isOn == (members >= 2));
        etcd.assertEachMemberHasEveryWrite(3);
    }

    @Test
    void aDrainWaitsAndThenFinishes() throws Throwable {
        install(HelmRelease.CHART, "current", "");
        etcd.start(manifest);
        etcd.keepWriting();
        String node =
                etcd.kubectl("get pods -o 'jsonpath={range .items[*]}{.spec.nodeName}{\"\\n\"}{end}' | sort | uniq -d");

        try {
            assertThat(fewestUpDuring(
                            () -> assertThat(etcd.kubectl("drain " + node + " --pod-selector app=etcd --timeout=5m"))
                                    .contains("will retry", "[quorum-at-stake]", "drained")))
                    .isEqualTo(2);
        } finally {
            run("kubectl uncordon %s", node);
        }
        etcd.assertEachMemberHasEveryWrite(3);
    }

    @Test
    void theAdviceOfAHeldRolloutRepairsTheBrokenMember() throws Throwable {
        install(HelmRelease.CHART, "current", "");
        String repaired = manifest.replace("  serviceName:", "  updateStrategy: {type: RollingUpdate}\n  serviceName:");
        etcd.kubectl("create secret generic wals --from-literal=count=5");
        etcd.start(
                repaired.replace(
                        "          env:\n",
                        "          env:\n            - {name: ETCD_MAX_WALS, valueFrom: {secretKeyRef: {name: wals, key: count}}}\n"));
        etcd.keepWriting();
        etcd.kubectl("patch secret wals -p '{\"stringData\": {\"count\": \"many\"}}'");
        etcd.kubectl("delete pod etcd-0");
        etcd.awaitCrash(0, "ETCD_MAX_WALS");

        assertThat(fewestUpDuring(() -> {
                    apply(repaired).succeeded();
                    String events = patiently()
                            .until(
                                    () -> etcd.kubectl("get events -o 'jsonpath={.items[*].message}'"),
                                    text -> text.contains("[quorum-at-stake]"));
                    run("%s", StringUtils.substringBetween(events, "repairs it, run ", " [quorum-at-stake]"));
                }))
                .isEqualTo(2);
        etcd.assertEachMemberHasEveryWrite(3);
    }

    private String eviction(String member) {
        return "echo '{\"apiVersion\": \"policy/v1\", \"kind\": \"Eviction\", \"metadata\": {\"name\": \"etcd-'%2$s'\"}}' | kubectl create --raw /api/v1/namespaces/%1$s/pods/etcd-%2$s/eviction -f -"
                .formatted(etcd.namespace, member);
    }

    /** Follows every change of the pods until all are ready again. */
    private int fewestUpDuring(Executable disruption) throws Throwable {
        try (Child watch = PodCluster.start(
                "exec kubectl -n " + etcd.namespace
                        + " get pods --watch -o 'jsonpath={.metadata.name} {.status.containerStatuses[0].ready}{.metadata.deletionTimestamp}{\"\\n\"}'")) {
            watch.awaitUntil(() -> !membersUp(watch).isEmpty());
            disruption.execute();
            patiently().until(() -> membersUp(watch).size() > 1);
            etcd.awaitRollout();
            patiently().until(() -> Iterables.getLast(membersUp(watch)) == 3);
            return Collections.min(membersUp(watch));
        }
    }

    private static List<Integer> membersUp(Child watch) {
        Map<String, Boolean> isUp = new HashMap<>();
        List<Integer> counts = new ArrayList<>();
        watch.output().lines().forEach(line -> {
            isUp.put(StringUtils.substringBefore(line, ' '), line.endsWith(" true"));
            if (isUp.size() == 3) {
                counts.add(Collections.frequency(isUp.values(), true));
            }
        });
        return counts;
    }
}
