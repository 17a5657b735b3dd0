package io.etcdadmission.e2e;

import static io.etcdadmission.Fixtures.yaml;
import static io.etcdadmission.e2e.Aggregation.GROUP;
import static io.etcdadmission.e2e.Aggregation.answer;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.Fixtures;
import io.etcdadmission.e2e.TestCertificate.Subject;
import java.net.http.HttpClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** One release through all that can change or fail around its extension API. Each step leaves it working. */
@ExtendWith(KubeTools.class)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ExtensionOutageIT {
    private static final String REPORTS = GROUP + "/etcdclusterreports";

    @TempDir
    static Path folder;

    @AutoClose
    static Aggregation cluster;

    static ControlPlane plane;

    @BeforeAll
    static void start() throws Exception {
        cluster = new Aggregation(folder, "forms: [kstone]\n");
        plane = cluster.plane;
        cluster.startPod();
    }

    @Test
    @Order(1)
    void withoutTheCrdReportsAre503AndAllElseWorks() throws Exception {
        assertThat(plane.kubectl("get", "--raw", REPORTS).failed())
                .contains("(ServiceUnavailable)", "no EtcdCluster CRD");
        assertThat(plane.kubectl(
                                "create",
                                "--raw",
                                GROUP + "/namespaces/default/etcdclusterreviews",
                                "-f",
                                Files.writeString(
                                                folder.resolve("review.json"),
                                                yaml(Path.of("examples/review.yaml"))
                                                        .toString())
                                        .toString())
                        .succeeded())
                .contains("\"allowed\":false");
        assertThat(cluster.pod.metric("etcd_admission_violating_clusters")).isNaN();
        cluster.assertTheWebhookServes(cluster.client(null));

        plane.installCrd();
        plane.awaitBothHooks(cluster.pod);
        plane.kubectl("create", "-f=examples/manifests/production.yaml").succeeded();

        awaitReports(cluster.proxy, "admin", "200 .*orders.*");
        assertThat(cluster.pod.process().output())
                .containsOnlyOnce("cannot follow etcdclusters")
                .containsOnlyOnce("following etcdclusters again");
    }

    @Test
    void aFailedAccessReviewRefusesEvenAnAdministrator() throws Exception {
        String role =
                "kubectl patch clusterrole etcd-admission --type=json -p '[{op: replace, path: /rules/1/verbs/0, value: %s}]'";
        plane.shell(role.formatted("get")).succeeded();
        awaitReports(cluster.proxy, "refused", "503 .*could not be asked whether this is allowed.*");
        assertThat(answer(
                        cluster.client(cluster.proxy),
                        cluster.request(GROUP, "system:kube-aggregator", "system:masters")))
                .startsWith("200");
        plane.shell(role.formatted("create")).succeeded();
        awaitReports(cluster.proxy, "refused", "200 .*");
    }

    @Test
    void aChangeToTheConfigMapReachesOpenConnections() throws Exception {
        TestCertificate authority = TestCertificate.writeTo(folder.resolve("next-ca"));
        HttpClient next = cluster.client(authority.issue(folder.resolve("next"), Subject.client("CN=next")));
        Callable<String> call = () -> answer(next, cluster.request(GROUP, "any"));
        assertThat(call.call()).startsWith("401");
        String current = Files.readString(cluster.proxyAuthority.certificate());

        trust(current + Files.readString(authority.certificate()), "[\"front-proxy-client\",\"next\"]");
        await().until(call, answer -> answer.startsWith("200"));

        trust(current, "[\"front-proxy-client\"]");
        await().until(call, answer -> answer.startsWith("401"));
    }

    @Test
    void whileKubeApiserverIsDownTheWebhookServesAndReportsAre503() throws Exception {
        awaitReports(cluster.proxy, "remembered", "200 .*");
        // The pod needs a token, which only a running server issues.
        Callable<WebhookProcess> nextPod = cluster.release.pod(cluster.volume);

        plane.apiServer().close();

        cluster.pod.process().awaitUntil(() -> cluster.pod.metric("etcd_admission_reports_available") == 0);
        assertThat(reports(cluster.proxy, "remembered")).startsWith("503 ServiceUnavailable");
        assertThat(reports(cluster.proxy, "new")).startsWith("503 ServiceUnavailable");
        cluster.assertTheWebhookServes(cluster.client(null));

        cluster.pod.close();
        cluster.pod = nextPod.call();

        cluster.assertTheWebhookServes(cluster.client(null));
        assertThat(reports(cluster.proxy, "new")).startsWith("503 ServiceUnavailable");

        plane.resumeApiServer();
        awaitReports(cluster.proxy, "new", "200 .*orders.*");
    }

    @Test
    void anExistingSecretServesAndARenewalKeepsAskingForTheClientsCertificate() throws Exception {
        TestCertificate authority = TestCertificate.writeTo(folder.resolve("own-ca"));
        TestCertificate own = authority.issue(folder.resolve("own"));
        plane.kubectl(
                        "create",
                        "secret",
                        "generic",
                        "own",
                        "-n",
                        HelmRelease.NAMESPACE,
                        "--from-file=" + own.certificate(),
                        "--from-file=" + own.key(),
                        "--from-file=ca.crt=" + authority.certificate())
                .succeeded();
        cluster.awaitAvailable("True");
        cluster.release
                .helm("upgrade", cluster.values + "certificate: {mode: existingSecret, existingSecret: {name: own}}")
                .succeeded();

        cluster.volume.update(cluster.release.secret());

        cluster.pod.process().awaitUntil(() -> cluster.pod.process().output().contains("certificate renewed"));
        assertThat(reports(cluster.proxy, "admin")).startsWith("200");
        assertThat(new String(
                        Base64.getDecoder()
                                .decode(cluster.release
                                        .get("apiservice", Aggregation.API_SERVICE)
                                        .at("/spec/caBundle")
                                        .asText()),
                        UTF_8))
                .contains(Files.readString(authority.certificate()).strip());
        await().atMost(Child.PATIENCE)
                .until(() -> plane.kubectl("get", "--raw", REPORTS).output().contains("orders"));
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void aDeadApiServiceHoldsUpNamespacesUntilTheDocumentedCommand() throws Exception {
        cluster.awaitAvailable("True");
        plane.startControllers("namespace");
        plane.shell("kubectl create namespace a; kubectl create namespace b; kubectl delete namespace a --timeout=100s")
                .succeeded();

        cluster.pod.close();
        cluster.awaitAvailable("False");
        plane.shell("""
                kubectl delete namespace b --wait=false
                kubectl wait namespace/b --for=condition=NamespaceDeletionDiscoveryFailure --timeout=100s
                """).succeeded();

        plane.shell(Docs.commands("docs/extension-api.md", "## When it is down")
                        + "kubectl wait namespace/b --for=delete --timeout=100s")
                .succeeded();
    }

    private static void trust(String authorities, String names) throws Exception {
        ObjectNode patch = Fixtures.MAPPER.createObjectNode();
        patch.putObject("data")
                .put("requestheader-client-ca-file", authorities)
                .put("requestheader-allowed-names", names);
        plane.kubectl(
                        "patch",
                        "configmap",
                        "extension-apiserver-authentication",
                        "-n=kube-system",
                        "-p",
                        patch.toString())
                .succeeded();
    }

    private static String reports(TestCertificate caller, String user) throws Exception {
        return answer(cluster.client(caller), cluster.request(REPORTS, user, "system:masters"));
    }

    private static void awaitReports(TestCertificate caller, String user, String pattern) {
        await().atMost(Child.PATIENCE).until(() -> reports(caller, user), answer -> answer.matches(pattern));
    }
}
