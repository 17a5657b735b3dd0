package io.etcdadmission.e2e;

import static io.etcdadmission.Fixtures.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** The chart's alert rules and dashboard in a real Prometheus, which scrapes the webhook and the API server. */
@ExtendWith(KubeTools.class)
class AlertsIT {
    @TempDir
    Path folder;

    @AutoClose
    ControlPlane plane;

    @AutoClose
    WebhookProcess pod;

    @AutoClose
    Child prometheus;

    SecretVolume volume;
    JsonNode rules;
    JsonNode dashboard;
    int prometheusPort;

    @BeforeEach
    void start() throws Exception {
        plane = ControlPlane.start(folder);
        plane.installCrd();
        plane.kubectl("create", "-f", "examples/manifests/denied.yaml").succeeded();
        HelmRelease release = new HelmRelease(plane, folder);
        int port = Ports.free();
        release.helm(
                        "install",
                        "{forms: [kstone], service: {port: %d}, containerPort: %d, extensionApi: {enabled: true}}"
                                .formatted(port, port))
                .succeeded();
        release.routeServiceToLoopback();
        volume = release.mountSecret();
        pod = release.startPod(volume, "--metrics-port=0");
        rules = release.render("{metrics: {prometheusRule: {enabled: true}}, extensionApi: {enabled: true}}")
                .get("PrometheusRule")
                .get("spec");
        dashboard = json(release.render("metrics: {dashboard: {enabled: true}}")
                .get("ConfigMap")
                .at("/data/etcd-admission.json")
                .asText());
        Files.writeString(folder.resolve("rules.json"), rules.toString());
        Path configuration = Files.writeString(folder.resolve("prometheus.yaml"), """
                global: {scrape_interval: 1s, evaluation_interval: 1s}
                rule_files: [rules.json]
                scrape_configs:
                  - job_name: %s
                    static_configs: [{targets: ["%s"], labels: {namespace: %s}}]
                  - job_name: apiserver
                    scrape_interval: 3s
                    scheme: https
                    tls_config: {ca_file: "%s"}
                    authorization: {credentials: "%s"}
                    static_configs: [{targets: ["%s"]}]
                """.formatted(
                        HelmRelease.NAME,
                        pod.metricsUrl().getAuthority(),
                        HelmRelease.NAMESPACE,
                        plane.certificate().certificate(),
                        plane.token(),
                        plane.address()));
        prometheusPort = Ports.free();
        prometheus = Child.start(List.of(
                KubeTools.path("prometheus"),
                "--config.file=" + configuration,
                "--storage.tsdb.path=" + folder.resolve("prometheus"),
                "--web.listen-address=127.0.0.1:" + prometheusPort));
        prometheus.awaitUntil(() -> prometheus.output().contains("Server is ready"));
    }

    @Test
    void eachAlertFollowsItsFault() throws Exception {
        assertTheManualListsEveryMetricAndAlert();

        // No real fault of these two kinds can be had on demand, so they are shown to have a value to compare.
        for (String alert : List.of("EtcdAdmissionErrors", "EtcdAdmissionSlow")) {
            String anyValue = expression(alert).replaceFirst("> [\\d.]+$", ">= 0");
            prometheus.awaitUntil(() -> write() && !query(anyValue).isEmpty());
        }
        awaitAlerts("EtcdClustersAtRisk", "EtcdClustersAtRiskInNamespace");
        assertThat(namespacesOf("EtcdClustersAtRiskInNamespace")).containsExactly("default");
        assertEveryQueryOfTheDashboardHasAnAnswer();

        plane.kubectl("delete", "-f", "examples/manifests/denied.yaml").succeeded();
        awaitAlerts();

        plane.kubectl("delete", "crd", "etcdclusters.etcd.tkestack.io").succeeded();
        awaitAlerts("EtcdAdmissionReportsUnavailable");
        plane.installCrd();
        awaitAlerts();

        Files.writeString(volume.folder().resolve("tls.key"), "");
        awaitAlerts("EtcdAdmissionCertificateRenewalFailing");

        TestCertificate.writeTo(folder.resolve("ca")).issue(volume.folder(), Duration.ofHours(-1), Duration.ofDays(6));
        awaitAlerts("EtcdAdmissionCertificateExpiring");

        pod.close();
        prometheus.awaitUntil(
                () -> !write() && activeAlerts().equals(Set.of("EtcdAdmissionDown", "EtcdAdmissionCallsFailing")));
        assertThat(namespacesOf(".*")).containsExactly(HelmRelease.NAMESPACE, HelmRelease.NAMESPACE);

        prometheus.awaitUntil(() -> deletesANamespace() && activeAlerts().contains("EtcdGuardBlind"));
    }

    @Test
    void aGuardWithoutItsRightsRaisesAnAlert() throws Exception {
        prometheus.awaitUntil(() -> deletesANamespace()
                && !query(expression("EtcdGuardHoldsLong").replace("> 600", ">= 0"))
                        .isEmpty());
        assertThat(activeAlerts()).doesNotContain("EtcdGuardBlind");

        plane.kubectl("delete", "clusterrolebinding", HelmRelease.NAME, HelmRelease.NAME + "-guard")
                .succeeded();

        prometheus.awaitUntil(() -> deletesANamespace() && activeAlerts().contains("EtcdGuardBlind"));
    }

    private boolean deletesANamespace() throws Exception {
        return !plane.kubectl("delete", "namespace", HelmRelease.NAMESPACE, "--dry-run=server")
                .succeeded()
                .isEmpty();
    }

    private List<String> namespacesOf(String alerts) throws IOException {
        return query("ALERTS{alertname=~'" + alerts + "'}").findValuesAsText("namespace");
    }

    private void assertEveryQueryOfTheDashboardHasAnAnswer() throws Exception {
        String dryRunDenial = "kubectl create --dry-run=server -n kube-public -f examples/manifests/denied.yaml";
        assertThat(dashboard.findValuesAsText("expr"))
                .hasSizeGreaterThan(10)
                .allSatisfy(expression -> prometheus.awaitUntil(() -> {
                    plane.shell(dryRunDenial).failed();
                    JsonNode answer = query(filledIn(expression));
                    return !answer.isEmpty() && !answer.toString().contains("NaN");
                }));
        // Every denial so far was in a dry run.
        assertThat(pod.metric("etcd_admission_dry_run_reviews_total{result=\"denied\""))
                .isPositive();
        assertThat(query(filledIn(dashboard.at("/panels/2/targets/0/expr").asText()))
                        .at("/0/value/1")
                        .asText())
                .matches("-?0");
        for (JsonNode variable : dashboard.at("/templating/list")) {
            Matcher source = Pattern.compile("label_values\\((.*), (\\w+)\\)")
                    .matcher(variable.get("query").asText());
            if (source.matches()) {
                assertThat(query(filledIn(source.group(1))).findValuesAsText(source.group(2)))
                        .containsOnly(filledIn("$" + variable.get("name").asText()));
            }
        }
    }

    private static String filledIn(String expression) {
        return expression
                .replace("$namespace", HelmRelease.NAMESPACE)
                .replace("$job", HelmRelease.NAME)
                .replaceAll("\\$__(rate_interval|range)", "1m");
    }

    private void assertTheManualListsEveryMetricAndAlert() throws Exception {
        String manual = Files.readString(Path.of("docs/operating.md"));
        List<String> metrics = pod.metrics()
                .lines()
                .filter(line -> line.startsWith("# TYPE etcd_admission_"))
                .map(line -> line.split(" ", -1)[2].replaceFirst("_max$", ""))
                .toList();
        assertThat(metrics).isNotEmpty().allMatch(name -> manual.contains("`" + name + "`"));
        assertThat(rules.findValuesAsText("alert")).isNotEmpty().allMatch(name -> manual.contains("`" + name + "`"));
    }

    private boolean write() throws Exception {
        return plane.kubectl("create", "--dry-run=server", "-f", "examples/manifests/production.yaml")
                        .exitCode()
                == 0;
    }

    private String expression(String alert) {
        return rules.findParents("alert").stream()
                .filter(rule -> rule.get("alert").asText().equals(alert))
                .findFirst()
                .orElseThrow()
                .get("expr")
                .asText();
    }

    private void awaitAlerts(String... names) {
        prometheus.awaitUntil(() -> activeAlerts().equals(Set.of(names)));
    }

    /** Pending or firing. */
    private Set<String> activeAlerts() throws IOException {
        return Set.copyOf(query("ALERTS").findValuesAsText("alertname"));
    }

    private JsonNode query(String expression) throws IOException {
        URI url = URI.create(
                "http://127.0.0.1:" + prometheusPort + "/api/v1/query?query=" + URLEncoder.encode(expression, UTF_8));
        try (InputStream answer = url.toURL().openStream()) {
            return json(new String(answer.readAllBytes(), UTF_8)).requiredAt("/data/result");
        }
    }
}
