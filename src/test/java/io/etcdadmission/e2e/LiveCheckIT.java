package io.etcdadmission.e2e;

import static io.etcdadmission.Fixtures.cluster;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.etcdadmission.CommandRun;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** The command check with its old objects from a real API server. */
@ExtendWith(KubeTools.class)
class LiveCheckIT {
    @Test
    void theVerdictIsThatOfTheUpdateWithTheStoredStatus(@TempDir Path folder) throws Exception {
        try (ControlPlane plane = ControlPlane.start(folder)) {
            plane.installCrd();
            plane.kubectlOn(cluster("metadata: {namespace: default}"), "create").succeeded();
            plane.kubectl(
                            "patch",
                            "etcd/orders",
                            "--subresource=status",
                            "--type=merge",
                            "-p",
                            "status: {members: [{name: orders-etcd-2, role: Follower, version: 3.5.21}]}")
                    .succeeded();
            Path manifests = Files.writeString(
                    folder.resolve("changes.json"),
                    Stream.of(
                                    "{metadata: {namespace: null}, spec: {size: 4, learners: ['2']}}",
                                    "{metadata: {namespace: null}, spec: {version: 3.5.20}}",
                                    "{metadata: {namespace: null}, spec: {version: 3.5.21}}",
                                    "{metadata: {namespace: absent}, spec: {version: 3.5.20}}")
                            .map(patch -> cluster(patch).toString())
                            .collect(joining("\n")));

            CommandRun run = CommandRun.of("check", manifests, "--live", "--kubeconfig", plane.kubeconfig(), "-o=json");

            assertThat(run.json().findValuesAsText("allowed")).containsExactly("false", "false", "true", "true");
            assertThat(run.denials())
                    .satisfiesExactly(
                            denial -> assertThat(denial).endsWith("[learner-is-voter]"),
                            denial -> assertThat(denial).endsWith("which the members run [version-downgrade]"));
            assertThat(run.notes())
                    .singleElement()
                    .asString()
                    .contains("judged as a new object, as the cluster has no object");
        }
    }
}
