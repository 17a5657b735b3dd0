package io.etcdadmission.e2e;

import static io.etcdadmission.Fixtures.yaml;
import static io.etcdadmission.e2e.Aggregation.GROUP;
import static io.etcdadmission.e2e.Aggregation.answer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.etcdadmission.Fixtures;
import io.etcdadmission.e2e.TestCertificate.Subject;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** The extension API behind the real aggregator, as the chart installs it, with the chart's own service account. */
@ExtendWith(KubeTools.class)
class ExtensionApiIT {
    private static final String PROD = GROUP + "/namespaces/prod/etcdclusterreports";

    @TempDir
    static Path folder;

    @AutoClose
    static Aggregation cluster;

    static ControlPlane plane;
    static HttpClient proxy;
    static int logOnceAvailable;

    @BeforeAll
    static void start() throws Exception {
        cluster = new Aggregation(folder, "forms: [kstone]\n");
        plane = cluster.plane;
        plane.startControllers("clusterrole-aggregation");
        plane.installCrd();
        cluster.startPod();
        logOnceAvailable = plane.apiServer().output().length();
        // The faulty clusters stand for ones that are older than the rules.
        plane.shell("""
                kubectl delete validatingwebhookconfiguration etcd-admission
                kubectl create namespace prod
                kubectl create rolebinding viewer -n prod --clusterrole=view --user=viewer
                kubectl create rolebinding asker -n prod --clusterrole=etcd-admission-reviews --user=viewer
                kubectl create rolebinding editor -n prod --clusterrole=edit --user=editor
                kubectl create clusterrolebinding auditors --clusterrole=view --group=auditors
                kubectl create role one -n prod --verb=get,list --resource='*.admission.etcd.tkestack.io' --resource-name=billing
                kubectl create rolebinding one -n prod --role=one --user=narrow
                """).succeeded();
        await().atMost(Child.PATIENCE)
                .until(() -> plane.kubectl("apply", "-n=prod", "-f=examples/manifests")
                                .exitCode()
                        == 0);
        plane.shell("kubectl label -n prod etcd billing team=data; kubectl create -f examples/manifests/minimal.yaml")
                .succeeded();
        proxy = cluster.client(cluster.proxy);
        OtherCrds.awaitListed(plane, "etcdclusterreports.admission.etcd.tkestack.io");
        await().atMost(Child.PATIENCE)
                .until(() -> viewer("get", "etcdclusterreports").exitCode() == 0
                        && plane.kubectl("get", "--raw=/openapi/v2").output().contains("EtcdClusterReviewSpec")
                        && plane.kubectl("get", "--raw=/openapi/v3").output().contains("admission.etcd.tkestack.io"));
    }

    @AfterAll
    static void neitherServerHasComplained() {
        assertThat(plane.apiServer().output().substring(logOnceAvailable).lines())
                .noneMatch(line ->
                        !line.startsWith("I") && line.matches("(?i).*(admission\\.etcd|etcd-admission|openapi).*"));
        assertThat(cluster.pod.process().output()).doesNotContain("WARN", "ERROR");
    }

    @Test
    void aViewerFindsAndReadsReports() throws Exception {
        assertThat(viewer("get", "etcdclusters").failed()).contains("Forbidden");
        assertThat(table(viewer("api-resources", "--api-group=admission.etcd.tkestack.io", "-o=wide", "--no-headers")))
                .containsExactly(
                        "etcdclusterreports admission.etcd.tkestack.io/v1alpha1 true EtcdClusterReport get,list",
                        "etcdclusterreviews admission.etcd.tkestack.io/v1alpha1 true EtcdClusterReview create");
        assertThat(table(viewer("get", "etcdclusterreports", "--chunk-size=2")))
                .containsExactly(
                        "NAME SIZE VERSION DENIALS WARNINGS WORST-RULE AGE",
                        "billing 9 3.5.33 3 0 size-range",
                        "orders 3 3.5.33 0 0 <none>",
                        "scratch 3 3.4.13 0 3 version-advisory");
        assertThat(viewer("get", "etcdclusterreports", "-l=team in (data)", "-o=name")
                        .succeeded())
                .isEqualTo("etcdclusterreport.admission.etcd.tkestack.io/billing\n");
        assertThat(yaml(viewer("get", "etcdclusterreport", "billing", "-o=yaml").succeeded())
                        .at("/status/findings")
                        .findValuesAsText("rule"))
                .containsExactly("size-range", "tls-client-cert-missing", "flag-value");
        assertThat(table(viewer("get", "etcdclusterreports", "--sort-by=.status.denials")))
                .last()
                .asString()
                .startsWith("billing");
        assertThat(viewer("get", "etcdclusterreport", "absent").failed())
                .contains("(NotFound)", "\"absent\" not found");
    }

    @Test
    void aViewerOfAllNamespacesListsThemAll() throws Exception {
        assertThat(table(plane.kubectl(
                        "--as=any",
                        "--as-group=auditors",
                        "get",
                        "etcdclusterreports",
                        "-A",
                        "--no-headers",
                        "--field-selector=metadata.name=scratch")))
                .containsExactly(
                        "default scratch 3 3.4.13 0 3 version-advisory", "prod scratch 3 3.4.13 0 3 version-advisory");
        assertThat(plane.shell(Docs.commands("docs/extension-api.md", "## Reports"))
                        .succeeded())
                .contains("billing", "8589934592");
    }

    @Test
    void explainWorksFromBothOpenApiVersions() throws Exception {
        for (String format : List.of("plaintext", "plaintext-openapiv2")) {
            assertThat(viewer("explain", "etcdclusterreports.status.findings.message", "-o=" + format)
                            .succeeded())
                    .contains("What is wrong, and what to do.");
            assertThat(viewer("explain", "etcdclusterreviews.spec", "-o=" + format)
                            .succeeded())
                    .containsPattern("object\\s+<.*> -required-");
        }
    }

    @Test
    void aUserWhoCannotWriteClustersCreatesAReview() throws Exception {
        assertThat(viewer(
                                "create",
                                "-f=examples/review.yaml",
                                "-o=jsonpath={.status.allowed} {.status.object.spec.provider}")
                        .succeeded())
                .isEqualTo(
                        "Warning: would be denied: spec.size: 9 is outside 1 to 7; use 3, 5 or 7 [size-range]\nfalse TApp");
        String mistyped = Files.readString(Path.of("examples/review.yaml")) + "  oldobject: {}\n";
        assertThat(plane.kubectlOn(mistyped, "--as=editor", "-n=prod", "create").failed())
                .contains("unknown field \"spec.oldobject\"; write oldObject");
        assertThat(plane.shell(Docs.commands("docs/extension-api.md", "## Trying a change"))
                        .succeeded())
                .contains("[version-downgrade]");
    }

    @Test
    void reportsAndTheGaugeFollowTheClusters() throws Exception {
        String gauge = "etcd_admission_violating_clusters{action=\"deny\",rule=\"size-range\"}";
        plane.kubectlOn(Fixtures.cluster("metadata: {name: passing, namespace: default}"), "create")
                .succeeded();
        Callable<String> worst =
                () -> plane.kubectl("get", "etcdclusterreport", "passing", "-o=jsonpath=[{.status.worstRule}]")
                        .output();
        await().until(worst, "[]"::equals);
        assertThat(cluster.pod.metric(gauge)).isEqualTo(1);
        plane.kubectl("patch", "etcd", "passing", "--type=merge", "-p={\"spec\": {\"size\": 8}}")
                .succeeded();
        await().until(worst, "[size-range]"::equals);
        assertThat(cluster.pod.metric(gauge)).isEqualTo(2);
        plane.kubectl("delete", "etcd", "passing").succeeded();
        await().until(worst, output -> output.contains("NotFound"));
        assertThat(cluster.pod.metric(gauge)).isEqualTo(1);
    }

    @Test
    void identityHeadersCountOnlyFromTheFrontProxy() throws Exception {
        HttpRequest.Builder asAdmin = cluster.request(PROD, "admin", "system:masters");
        assertThat(answer(proxy, asAdmin)).startsWith("200");

        HttpClient anonymous = cluster.client(null);
        HttpClient otherCa = cluster.client(TestCertificate.writeTo(folder.resolve("other-ca"))
                .issue(folder.resolve("other"), Subject.client(Aggregation.PROXY_NAME)));
        HttpClient otherName =
                cluster.client(cluster.proxyAuthority.issue(folder.resolve("named"), Subject.client("CN=intruder")));
        assertThat(answer(anonymous, asAdmin)).startsWith("401 Unauthorized: the client certificate is missing");
        assertThat(answer(otherCa, asAdmin)).startsWith("401").contains("not from the requestheader-client-ca-file");
        assertThat(answer(otherName, asAdmin)).startsWith("401").contains("is for \"intruder\"");
        for (String path : List.of("/apis", GROUP, "/openapi/v2", "/readyz/.." + PROD)) {
            assertThat(answer(
                            anonymous,
                            HttpRequest.newBuilder(URI.create(cluster.pod.url() + path))
                                    .header("X-Remote-User", "admin")))
                    .startsWith("401");
        }
        assertThat(answer(proxy, HttpRequest.newBuilder(cluster.pod.url().resolve(PROD))))
                .startsWith("401")
                .contains("no header names a user");
        cluster.assertTheWebhookServes(anonymous);
        cluster.assertTheWebhookServes(otherCa);
    }

    /** Straight to the pod, as kube-apiserver would refuse these first. */
    @Test
    void aUserNeedsTheRoleInThatNamespace() throws Exception {
        assertThat(answer(proxy, cluster.request(PROD, "viewer")))
                .startsWith("200")
                .contains("billing");
        assertThat(answer(proxy, cluster.request(PROD, "nobody")))
                .startsWith("403 Forbidden: User \"nobody\" cannot list");
        assertThat(answer(proxy, cluster.request(GROUP + "/namespaces/default/etcdclusterreports", "viewer")))
                .startsWith("403");
        assertThat(answer(proxy, cluster.request(GROUP + "/etcdclusterreports", "viewer")))
                .startsWith("403")
                .contains("at the cluster scope");
        assertThat(answer(
                        proxy,
                        cluster.request(GROUP + "/namespaces/prod/etcdclusterreviews", "any", "auditors")
                                .POST(HttpRequest.BodyPublishers.ofString("{}"))))
                .startsWith("403");
        assertThat(answer(proxy, cluster.request(PROD + "?fieldSelector=metadata.name=billing", "narrow")))
                .startsWith("200")
                .contains("billing")
                .doesNotContain("orders");
        assertThat(answer(proxy, cluster.request(PROD + "/orders", "narrow"))).startsWith("403");
        assertThat(answer(proxy, cluster.request("/apis", "system:anonymous"))).startsWith("403");
    }

    @Test
    void aUserMayHaveHundredsOfGroups() throws Exception {
        List<String> arguments =
                new ArrayList<>(List.of("get", "etcdclusterreports", "--as=zoë", "--as-group=auditors"));
        IntStream.range(0, 350).forEach(i -> arguments.add("--as-group=oidc:" + UUID.randomUUID()));
        assertThat(plane.kubectl(arguments.toArray(String[]::new)).succeeded()).contains("scratch");
        IntStream.range(0, 100).forEach(i -> arguments.add("--as-group=" + i));
        assertThat(plane.kubectl(arguments.toArray(String[]::new)).failed())
                .contains("groups fit the limit on headers");
    }

    @Test
    void whatTheHttpServerRefusesIsAStatusToo() throws Exception {
        HttpRequest.Builder large = cluster.request(GROUP + "/namespaces/prod/etcdclusterreviews", "viewer")
                .POST(HttpRequest.BodyPublishers.ofByteArray(new byte[7 * 1024 * 1024 + 1]));
        assertThat(answer(proxy, large)).startsWith("413 RequestEntityTooLarge: the body is larger than 7 MiB");
        assertThat(answer(proxy, cluster.request(PROD + "/a%00", "viewer")))
                .startsWith("400 BadRequest: the request cannot be read");
        assertThat(answer(
                        proxy,
                        cluster.request("/healthz", "viewer").method("TRACE", HttpRequest.BodyPublishers.noBody())))
                .startsWith("403 Forbidden");
        assertThat(answer(proxy, cluster.request("/error", "admin", "system:masters")))
                .startsWith("404 NotFound");
        assertThat(plane.kubectl("delete", "etcdclusterreport", "scratch").failed())
                .contains("(MethodNotAllowed)", "use get or list");
    }

    private static Child.Result viewer(String... arguments) throws Exception {
        return plane.kubectl(Stream.concat(Stream.of("--as=viewer", "-n=prod"), Stream.of(arguments))
                .toArray(String[]::new));
    }

    /** With single spaces, and without ages. */
    private static List<String> table(Child.Result result) {
        return result.succeeded()
                .lines()
                .map(line -> line.strip().replaceAll(" +", " ").replaceFirst(" (\\d+[ms])+$", ""))
                .toList();
    }
}
