package io.etcdadmission.e2e;

import static io.etcdadmission.e2e.PodCluster.apply;
import static io.etcdadmission.e2e.PodCluster.patiently;
import static io.etcdadmission.e2e.PodCluster.run;
import static org.assertj.core.api.Assertions.assertThat;

import io.etcdadmission.CommandRun;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Audits real pods, through the port forwarding of a real kubelet. */
@Tag("pods")
class AuditPodsIT {
    @AutoClose
    final EtcdPods healthy = new EtcdPods();

    @AutoClose
    final EtcdPods wounded = new EtcdPods();

    @AutoClose
    final EtcdPods full = new EtcdPods();

    AuditPodsIT() throws Exception {}

    @Test
    void oneCommandFindsAMemberThatIsDownAndAFullDatabase(@TempDir Path folder) throws Exception {
        apply(wounded.manifest.replace("3.5.16", "3.4.16")).succeeded();
        apply(full.manifest.replace("2147483648", "1048576")).succeeded();
        healthy.start(healthy.manifest);
        wounded.awaitRollout();
        full.awaitRollout();
        wounded.kubectl("set image pod/etcd-2 etcd=localhost/absent:1");
        patiently()
                .until(() -> full.tryEtcdctl(0, "put key " + "x".repeat(100_000))
                        .output()
                        .contains("database space exceeded"));
        Path kubeconfig = folder.resolve("kubeconfig");
        run("""
    kubectl apply -f examples/audit-role.yaml
    kubectl -n %1$s create serviceaccount auditor
    kubectl create clusterrolebinding %1$s --clusterrole=etcd-audit --serviceaccount=%1$s:auditor
    kubectl config view --raw > %2$s
    kubectl --kubeconfig=%2$s config set-credentials auditor --token=$(kubectl -n %1$s create token auditor)
    kubectl --kubeconfig=%2$s config set-context --current --user=auditor
    """, healthy.namespace, kubeconfig);

        patiently().atMost(Duration.ofMinutes(1)).untilAsserted(() -> {
            CommandRun audit = CommandRun.of("audit", "-A", "--kubeconfig", kubeconfig);
            assertThat(audit.out())
                    .containsPattern("warn: " + wounded.namespace + "/etcd: etcd-2 is not ready.*\\[member-down]")
                    .containsPattern("deny: " + full.namespace + "/etcd: the alarm NOSPACE")
                    .containsPattern(healthy.namespace + "/etcd +workload +3.5.16 +3/3 +1 MiB of 2 GiB +ok")
                    .containsPattern(wounded.namespace + "/etcd +workload +3.4.16 +2/3 +1 MiB of 2 GiB +warned")
                    .containsPattern(full.namespace + "/etcd +workload +3.5.16 +3/3 .* of 1 MiB +denied");
            assertThat(audit.err()).isEmpty();
            assertThat(audit.exitCode()).isEqualTo(1);
            System.out.print(audit.out());
        });
    }
}
