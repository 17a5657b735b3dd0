package io.etcdadmission.e2e;

import static io.etcdadmission.e2e.HelmRelease.CHART;
import static io.etcdadmission.e2e.HelmRelease.NAME;
import static io.etcdadmission.e2e.HelmRelease.NAMESPACE;
import static io.etcdadmission.e2e.PodCluster.apply;
import static io.etcdadmission.e2e.PodCluster.install;
import static io.etcdadmission.e2e.PodCluster.patiently;
import static io.etcdadmission.e2e.PodCluster.run;
import static io.etcdadmission.e2e.PodCluster.shell;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.Fixtures;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.Certificate;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** The chart and the image in real pods, while the API server calls them without a pause. */
@Tag("pods")
@Execution(ExecutionMode.SAME_THREAD)
class WebhookPodsIT {
    private static final String KUBECTL = "kubectl -n " + NAMESPACE + " ";
    private static final String SECRET = "--set certificate.mode=existingSecret,certificate.existingSecret.name=ours";

    @TempDir
    Path folder;

    @AutoClose
    Child proxy;

    @AutoClose
    final Callers callers = new Callers();

    TestCertificate authority;

    @BeforeEach
    void makeTheNamespace() throws Exception {
        run(
                "kubectl create namespace %s; kubectl label namespace %1$s pod-security.kubernetes.io/enforce=restricted",
                NAMESPACE);
        authority = TestCertificate.writeTo(folder.resolve("ca"));
    }

    @AfterEach
    void uninstall() throws Exception {
        callers.close();
        run("helm uninstall %s -n %s --wait; kubectl delete namespace %2$s", NAME, NAMESPACE);
    }

    @Test
    void noCallFailsThroughAnUpgradeFromTheLastReleaseAndARollback() throws Exception {
        run(
                "git archive %s charts | tar -x -C %s",
                Files.readString(Path.of("src/test/pods/last-release")).strip(), folder);
        install(folder.resolve(CHART), "released", "");
        startCallers();

        install(CHART, "current", "");
        awaitTwoPodsOf("current");
        for (String pod : pods("metadata.name")) {
            // The JVM warns if its AOT cache does not fit.
            assertThat(run(KUBECTL + "logs %s", pod))
                    .contains("serving on https")
                    .doesNotContainIgnoringCase("warn")
                    .doesNotContain("[error]");
        }
        assertTheRootIsReadOnly();

        run("helm rollback %s -n %s --wait", NAME, NAMESPACE);
        awaitTwoPodsOf("released");
        assertNoCallFailed();
    }

    @Test
    void noCallFailsThroughDeletedPodsAndARenewedSecret() throws Exception {
        store(authority.issue(folder.resolve("first")));
        install(CHART, "current", SECRET);
        startCallers();

        // Both go in turn, as the API server's connections may all be with one of them.
        for (String how : List.of("", "--force --grace-period=0")) {
            for (String pod : pods("metadata.name")) {
                run(KUBECTL + "delete pod %s %s", pod, how);
                awaitTwoPodsOf("current");
            }
        }

        TestCertificate renewed = authority.issue(folder.resolve("second"));
        List<String> before = pods("metadata.uid");
        store(renewed);
        for (String address : pods("status.podIP")) {
            patiently().until(() -> servedAt(address).equals(renewed.parsed()));
        }
        assertThat(pods("metadata.uid")).isEqualTo(before);
        assertThat(pods("status.containerStatuses[0].restartCount")).containsOnly("0");
        assertNoCallFailed();
    }

    /** Calls fail until the Service learns of a crash, which no server can prevent. */
    @Test
    void aProcessThatIsKilledComesBack() throws Exception {
        install(CHART, "current", "");
        startCallers();

        run("ctr -n k8s.io tasks kill -s KILL %s", containers().get(0));
        patiently().until(() -> pods("status.containerStatuses[0].restartCount").contains("1"));
        awaitTwoPodsOf("current");

        int failed = callers.failures().size();
        callers.awaitMoreCalls();
        assertThat(callers.failures())
                .hasSize(failed)
                .allMatch(failure -> failure.getMessage().contains("failed calling webhook"));
        System.out.println(failed + " of " + callers.calls() + " calls failed after a SIGKILL");
    }

    @Test
    void theExtensionApiReadsTheClusterWithItsServiceAccount() throws Exception {
        install(CHART, "current", "--set extensionApi.enabled=true");
        patiently()
                .ignoreExceptionsInstanceOf(AssertionError.class)
                .until(
                        () -> run(
                                "kubectl apply -f examples/manifests/minimal.yaml >/dev/null; kubectl get etcdclusterreports -o name"),
                        names -> names.endsWith("/scratch"));
    }

    private void startCallers() throws Exception {
        int port = Ports.free();
        proxy = PodCluster.proxy(port);
        HttpClient client =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
        URI clusters = URI.create(
                "http://127.0.0.1:" + port + "/apis/etcd.tkestack.io/v1alpha1/namespaces/default/etcdclusters/");
        ObjectNode stored = Fixtures.cluster("metadata: {namespace: default, name: written}");
        stored.withObject("/metadata").remove(List.of("uid", "resourceVersion"));
        patiently().until(() -> apply(stored).exitCode() == 0);
        patiently()
                .until(() -> shell(
                                "kubectl patch etcd written --dry-run=server --type=merge -p '{\"spec\":{\"size\":9}}'")
                        .output()
                        .contains("[size-range]"));

        AtomicInteger count = new AtomicInteger();
        Function<String, HttpRequest> patch = change -> HttpRequest.newBuilder(clusters.resolve("written"))
                .header("Content-Type", "application/merge-patch+json")
                .method(
                        "PATCH",
                        HttpRequest.BodyPublishers.ofString(
                                Fixtures.yaml(change).toString()))
                .build();
        callers.start(() -> assertAnswer(
                client,
                patch.apply("metadata: {labels: {write: n" + count.incrementAndGet() + "}}"),
                Set.of(200),
                "written"));
        // The last release denied an update with 422.
        callers.start(() -> assertAnswer(client, patch.apply("spec: {size: 9}"), Set.of(403, 422), "[size-range]"));
        callers.awaitMoreCalls();
    }

    private static void assertAnswer(HttpClient client, HttpRequest request, Set<Integer> statuses, String text)
            throws Exception {
        HttpResponse<String> response = client.send(request, HttpResponse.BodyHandlers.ofString());
        assertThat(response.statusCode()).as(response.body()).isIn(statuses);
        assertThat(response.body()).contains(text);
        // This leaves the pods some CPU to start with.
        Thread.sleep(50);
    }

    private void assertNoCallFailed() {
        callers.awaitMoreCalls();
        callers.close();
        assertThat(callers.failures()).isEmpty();
        System.out.println("No failure in " + callers.calls() + " calls");
    }

    private void awaitTwoPodsOf(String tag) throws Exception {
        String image = "localhost/etcd-admission:" + tag;
        patiently()
                .until(() -> pods("spec.containers[0].image").equals(List.of(image, image))
                        && pods("status.containerStatuses[0].ready").equals(List.of("true", "true")));
        callers.awaitMoreCalls();
    }

    private static void assertTheRootIsReadOnly() throws Exception {
        for (String container : containers()) {
            String process = "/proc/" + run("ctr -n k8s.io tasks list | awk '$1 == \"%s\" {print $2}'", container);
            assertThat(shell("touch " + process + "/root/app/written").failed()).contains("Read-only file system");
            assertThat(Files.readString(Path.of(process, "status"))).containsPattern("Uid:\\s+65532");
        }
    }

    private static List<String> containers() throws Exception {
        return pods("status.containerStatuses[0].containerID").stream()
                .map(id -> id.replace("containerd://", ""))
                .toList();
    }

    private static List<String> pods(String field) throws Exception {
        return List.of(
                run(KUBECTL + "get pods -o 'jsonpath={.items[*].%s}'", field).split(" ", -1));
    }

    private void store(TestCertificate pair) throws Exception {
        run(
                KUBECTL
                        + "create secret generic ours --from-file=%s --from-file=%s --from-file=ca.crt=%s --dry-run=client -o json | "
                        + KUBECTL + "apply -f -",
                pair.certificate(),
                pair.key(),
                authority.certificate());
    }

    private Certificate servedAt(String address) throws Exception {
        try (RawConnection connection = new RawConnection(
                authority.trustingContext().getSocketFactory(), URI.create("https://" + address + ":10250"))) {
            return connection.serversCertificate();
        }
    }
}
