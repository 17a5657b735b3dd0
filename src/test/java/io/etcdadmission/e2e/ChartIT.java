package io.etcdadmission.e2e;

import static io.etcdadmission.Fixtures.json;
import static io.etcdadmission.e2e.HelmRelease.NAME;
import static io.etcdadmission.e2e.HelmRelease.NAMESPACE;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** The life of a release with the default certificate, from install to uninstall. */
@ExtendWith(KubeTools.class)
class ChartIT {
    private static final String SOUND = "examples/manifests/minimal.yaml";
    private static final String DENIED = "examples/manifests/denied.yaml";

    @TempDir
    Path folder;

    @AutoClose
    ControlPlane plane;

    @AutoClose
    WebhookProcess pod;

    HelmRelease release;
    SecretVolume volume;
    String values;
    String notes;

    @BeforeEach
    void install() throws Exception {
        plane = ControlPlane.start(folder);
        release = new HelmRelease(plane, folder);
        values = HelmRelease.loopbackValues();
        notes = release.helm("install", values).succeeded();
        plane.awaitCrd();
        release.routeServiceToLoopback();
        volume = release.mountSecret();
        pod = release.startPod(volume);
        plane.awaitBothHooks(pod);
    }

    @Test
    void installGuardsUpgradeKeepsTheCertificateAndUninstallLeavesTheObjects() throws Exception {
        plane.kubectl("apply", "-f", SOUND).succeeded();
        assertThat(plane.kubectl("get", "etcd", "scratch", "-o=jsonpath={.spec.provider} {.status.phase}")
                        .succeeded())
                .isEqualTo("TApp Creating");
        assertThat(plane.kubectl("apply", "-f", DENIED).failed()).contains("[size-range]");
        assertTheAuditLogNamesTheRules();
        assertTheNotesCommandIsDenied();
        assertTheProbesPass();
        JsonNode secret = release.secret().get("data");
        assertThat(caBundles()).containsOnly(secret.get("ca.crt").asText());

        release.helm("upgrade", values + "extensionApi: {enabled: true}").succeeded();
        assertThat(release.podSpec().get("serviceAccountName").asText()).isEqualTo(NAME);
        assertThat(accessObjects()).contains(NAME, Aggregation.API_SERVICE);
        release.helm("upgrade", values + "log: {format: json}\nguard: {enabled: false}")
                .succeeded();
        assertThat(release.podSpec().get("serviceAccountName").asText()).isEqualTo("default");
        assertThat(accessObjects()).doesNotContain(NAME, Aggregation.API_SERVICE);

        assertThat(release.secret().get("data")).isEqualTo(secret);
        assertThat(caBundles()).containsOnly(secret.get("ca.crt").asText());
        pod.close();
        pod = release.startPod(release.mountSecret());
        plane.awaitBothHooks(pod);
        assertThat(json(pod.process().output().lines().toList().get(0)).has("level"))
                .isTrue();

        release.uninstall();

        pod.close();
        assertThat(plane.kubectl(
                                "get",
                                "mutatingwebhookconfigurations,validatingwebhookconfigurations,deployments,secrets",
                                "-A",
                                "-o=name")
                        .succeeded())
                .isEmpty();
        assertThat(plane.kubectl("label", "etcd", "scratch", "still=here").succeeded())
                .contains("labeled");
        release.helm("install", values).succeeded();
        plane.kubectl("get", "etcd", "scratch").succeeded();
    }

    @Test
    void replacingTheCertificateKeepsTheOldCaTrustedUntilTheNextUpgrade() throws Exception {
        String oldCa = decoded(release.secret().at("/data/ca.crt").asText());

        String adopting = "certificate: {mode: existingSecret, existingSecret: {name: " + NAME + "-tls}}";
        assertThat(release.helm("upgrade", values + adopting).failed()).contains("this upgrade would delete it");

        plane.kubectl("delete", "secret", NAME + "-tls", "-n", NAMESPACE).succeeded();
        release.helm("upgrade", values).succeeded();

        String newCa = decoded(release.secret().at("/data/ca.crt").asText());
        assertThat(newCa).isNotEqualTo(oldCa);
        assertThat(caBundles()).map(ChartIT::decoded).containsOnly(newCa + oldCa);
        plane.kubectl("apply", "-f", SOUND).succeeded();

        volume.update(release.secret());
        pod.process().awaitUntil(() -> pod.process().output().contains("certificate renewed"));
        release.helm("upgrade", values).succeeded();

        assertThat(caBundles()).map(ChartIT::decoded).containsOnly(newCa);
        assertThat(plane.kubectl("apply", "-f", DENIED).failed()).contains("[size-range]");
    }

    @Test
    void whileItIsDownWritesFailUntilTheDocumentedPatchLetsThemThrough() throws Exception {
        pod.close();
        Path manifest = Path.of("examples/manifests/production.yaml");
        assertThat(plane.kubectl("apply", "-f", manifest.toString()).failed()).contains("failed calling webhook");

        plane.shell(Docs.commands("docs/operating.md", "## When the webhook is down"))
                .succeeded();

        await().atMost(Duration.ofMinutes(1))
                .until(() -> plane.kubectl("apply", "-f", manifest.toString()).exitCode() == 0);
        release.helm("upgrade", values, "--force-conflicts").succeeded();
        assertThat(release.get("validatingwebhookconfiguration", NAME)
                        .at("/webhooks/0/failurePolicy")
                        .asText())
                .isEqualTo("Fail");
    }

    @Test
    void theDocumentedStepsReplaceTheOperatorsWebhookAndMakeCreatingShow() throws Exception {
        String statusDefault = "/spec/versions/0/schema/openAPIV3Schema/properties/status/default";
        plane.shell("kubectl patch crd etcdclusters.etcd.tkestack.io --type=json -p '[{op: remove, path: %s}]'"
                        .formatted(statusDefault))
                .succeeded();
        for (String hook : List.of("Mutating", "Validating")) {
            String configuration = """
                    apiVersion: admissionregistration.k8s.io/v1
                    kind: %sWebhookConfiguration
                    metadata: {name: kstone-etcd-operator-%s-admission}
                    """.formatted(hook, hook.toLowerCase(Locale.ROOT));
            plane.kubectlOn(configuration, "create").succeeded();
        }
        String warning = "The operator's own webhook is still registered";
        assertThat(release.helm("upgrade", values.replace("install: true", "install: false"))
                        .succeeded())
                .contains(warning)
                .doesNotContain("no EtcdCluster CRD");
        pod.process().awaitUntil(() -> phaseOfANewCluster().isEmpty());

        plane.shell(Docs.commands("docs/kstone.md", "## Moving from its webhook"))
                .succeeded();

        pod.process().awaitUntil(() -> phaseOfANewCluster().equals("Creating"));
        assertThat(release.helm("upgrade", values.replace("install: true", "install: false"))
                        .succeeded())
                .doesNotContain(warning);
    }

    private String accessObjects() throws Exception {
        return plane.kubectl("get", "apiservices,serviceaccounts,clusterroles", "-A", "-o=name")
                .succeeded();
    }

    private String phaseOfANewCluster() throws Exception {
        return plane.kubectl(
                        "create",
                        "--dry-run=server",
                        "-f",
                        "examples/manifests/production.yaml",
                        "-o=jsonpath={.status.phase}")
                .succeeded();
    }

    private void assertTheAuditLogNamesTheRules() {
        pod.process()
                .awaitUntil(
                        () -> Files.readString(plane.auditLog())
                                .contains(
                                        "\"rules.admission.etcd.tkestack.io/denied-rules\":\"size-range,tls-client-cert-missing,flag-value\""));
    }

    private void assertTheNotesCommandIsDenied() throws Exception {
        Matcher command = Pattern.compile("kubectl run .*").matcher(notes);
        assertThat(command.find()).isTrue();
        // No controller runs here to make it.
        plane.kubectl("create", "serviceaccount", "default").succeeded();
        await().untilAsserted(
                        () -> assertThat(plane.shell(command.group()).failed()).contains("has no flag \"enable-v2\""));
    }

    private void assertTheProbesPass() throws Exception {
        JsonNode container = release.podSpec().at("/containers/0");
        TestCertificate authority = new TestCertificate(volume.folder().resolve("ca.crt"), null);
        for (String probe : List.of("startupProbe", "readinessProbe", "livenessProbe")) {
            JsonNode get = container.at("/" + probe + "/httpGet");
            JsonNode port = container
                    .get("ports")
                    .valueStream()
                    .filter(candidate -> candidate.get("name").equals(get.get("port")))
                    .findFirst()
                    .orElseThrow();
            assertThat(get.get("scheme").asText()).isEqualTo("HTTPS");
            URI url = URI.create("https://127.0.0.1:" + port.get("containerPort"));
            try (RawConnection kubelet =
                    new RawConnection(authority.trustingContext().getSocketFactory(), url)) {
                assertThat(kubelet.send("GET " + get.get("path").asText() + " HTTP/1.0\r\n\r\n")
                                .readAnswer())
                        .startsWith("HTTP/1.1 200");
            }
        }
    }

    private List<String> caBundles() throws Exception {
        String path = "/webhooks/0/clientConfig/caBundle";
        return List.of(
                release.get("mutatingwebhookconfiguration", NAME).at(path).asText(),
                release.get("validatingwebhookconfiguration", NAME).at(path).asText());
    }

    private static String decoded(String base64) {
        return new String(Base64.getDecoder().decode(base64), US_ASCII);
    }
}
