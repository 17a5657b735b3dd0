package io.etcdadmission.e2e;

import static io.etcdadmission.Fixtures.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** One session of kubectl against a real kube-apiserver with the webhook, and against the sandbox on each store. */
@ExtendWith(KubeTools.class)
class SandboxParityIT {
    private static final Path SESSION =
            Path.of("src/test/resources/kubectl-session.sh").toAbsolutePath();

    @AutoClose
    private static ControlPlane plane;

    @AutoClose
    private static WebhookProcess webhook;

    private static String real;

    @TempDir
    private Path folder;

    @BeforeAll
    static void runAgainstTheRealThing(@TempDir Path folder) throws Exception {
        plane = ControlPlane.start(folder);
        TestCertificate certificate = TestCertificate.writeTo(folder.resolve("webhook"));
        webhook = WebhookProcess.start(certificate.flags());
        ObjectNode crd = (ObjectNode) yaml(Path.of("charts/etcd-admission/files/crd.yaml"));
        crd.withObject("/spec/versions/0/subresources")
                .set("scale", yaml("{specReplicasPath: .spec.size, statusReplicasPath: .status.replicas}"));
        plane.kubectlOn(crd, "apply").succeeded();
        plane.awaitCrd();
        plane.registerHooks(webhook, certificate);
        plane.shell("kubectl create namespace prod; kubectl create namespace dev")
                .succeeded();
        // kubectl reads the kind's schema from this document, which comes a moment after the CRD.
        plane.apiServer().awaitUntil(() -> plane.kubectl("explain", "etcd.spec").exitCode() == 0);
        real = transcript(plane.kubeconfig(), folder);
    }

    @Test
    void theSessionMeetsWhatItMeansTo() {
        assertThat(real)
                .contains(
                        "orders configured",
                        "+  clientPort: 2379",
                        "[size-range]",
                        "[field-type]",
                        "orders replaced",
                        "orders scaled",
                        "condition met",
                        "[learner-is-voter]",
                        "[delete-protected]",
                        "waited for the deletion: exit 0",
                        "MODIFIED 4 5 Running",
                        "DELETED")
                .doesNotContain("says: \n", "exit 0, says");
    }

    @Test
    void onTheEmbeddedStore() throws Exception {
        try (SandboxProcess sandbox = SandboxProcess.start(folder, "--data-dir=" + folder.resolve("data"))) {
            assertAgrees(sandbox);
        }
    }

    @Test
    void onEtcd() throws Exception {
        try (EtcdServer etcd = new EtcdServer(folder, "http");
                SandboxProcess sandbox = SandboxProcess.start(folder, "--etcd-servers=" + etcd.url())) {
            assertAgrees(sandbox);
        }
    }

    private void assertAgrees(SandboxProcess sandbox) throws Exception {
        // A cluster shows a webhook only the Scale, so the sandbox alone can give this warning.
        String scaleDown = "Warning: spec.size: going from 5 to 3 .* \\[scale-down]\n";
        String rehearsed = transcript(sandbox.folder().resolve("kubeconfig"), folder);
        assertThat(rehearsed).containsPattern(scaleDown);
        assertThat(rehearsed.replaceFirst(scaleDown, "")).isEqualTo(real);
    }

    /** With ages, ids, times and random names blanked, and the columns that follow their widths closed up. */
    private static String transcript(Path kubeconfig, Path folder) throws Exception {
        return KubeTools.shell("mkdir session; cd session; sh '" + SESSION + "'", kubeconfig, folder)
                .succeeded()
                .replaceAll("(?m)^(\\s+(uid|resourceVersion|creationTimestamp):) .+$", "$1 _")
                .replaceAll("gen-\\w{5}", "gen-_")
                .replaceAll("admission webhook \"[\\w.]+\" denied the request: ", "")
                .replaceAll("(?m)(?<=Creating|Running) +\\d+[sm]\\w* *", " AGE ");
    }
}
