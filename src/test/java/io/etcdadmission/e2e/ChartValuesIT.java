package io.etcdadmission.e2e;

import static io.etcdadmission.Fixtures.MAPPER;
import static io.etcdadmission.Fixtures.yaml;
import static io.etcdadmission.e2e.HelmRelease.CHART;
import static io.etcdadmission.e2e.HelmRelease.NAME;
import static io.etcdadmission.e2e.HelmRelease.NAMESPACE;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every value of the chart, rendered by Helm and put to a real API server. The cases are in {@code chart-values.yaml}. */
@ExtendWith(KubeTools.class)
class ChartValuesIT {
    private static final JsonNode CASES = yaml(Path.of("src/test/resources/chart-values.yaml"));
    private static final JsonNode DEFAULTS = yaml(Path.of(CHART, "values.yaml"));
    // Their CRDs belong to other projects, and the test server does not have them.
    private static final Set<String> FOREIGN_GROUPS = Set.of("cert-manager.io/v1", "monitoring.coreos.com/v1");

    @AutoClose
    private static ControlPlane plane;

    private static HelmRelease release;

    @BeforeAll
    static void start(@TempDir Path folder) throws Exception {
        plane = ControlPlane.start(folder);
        release = new HelmRelease(plane, folder);
        plane.kubectl("create", "serviceaccount", "default", "-n", NAMESPACE).succeeded();
        plane.kubectl("create", "priorityclass", "guards", "--value=1000").succeeded();
    }

    static Stream<Named<JsonNode>> accepted() {
        return CASES.get("accepted")
                .valueStream()
                .map(entry -> Named.of(entry.get("name").asText(), entry));
    }

    static Stream<Named<JsonNode>> refused() {
        return CASES.get("refused")
                .valueStream()
                .map(entry -> Named.of(entry.get("values").toString(), entry));
    }

    @ParameterizedTest
    @MethodSource("accepted")
    void rendersWhatTheApiServerAccepts(JsonNode entry) throws Exception {
        Map<String, JsonNode> objects = release.render(entry.get("values").toString());
        for (Map.Entry<String, JsonNode> expected : entry.get("expect").properties()) {
            String[] place = expected.getKey().split(" ", 2);
            assertThat(objects).containsKey(place[0]);
            JsonNode actual = objects.get(place[0]).at(place[1]);
            assertThat(actual.isMissingNode() ? MAPPER.nullNode() : actual)
                    .as(expected.getKey())
                    .isEqualTo(expected.getValue());
        }
        if (entry.has("kinds")) {
            assertThat(objects.keySet())
                    .containsExactlyInAnyOrderElementsOf(entry.get("kinds")
                            .valueStream()
                            .map(JsonNode::asText)
                            .toList());
        }

        ObjectNode list = (ObjectNode) yaml("{apiVersion: v1, kind: List}");
        objects.values().stream()
                .filter(object ->
                        !FOREIGN_GROUPS.contains(object.get("apiVersion").asText()))
                .forEach(list.withArrayProperty("items")::add);
        assertThat(plane.kubectlOn(list, "create", "--dry-run=server", "--validate=strict")
                        .succeeded())
                .doesNotContain("unknown field");

        Child.Result pod = plane.kubectlOn(podOf(objects.get("Deployment")), "create", "--dry-run=server");
        if (entry.at("/values/hostNetwork").asBoolean()) {
            assertThat(pod.failed()).contains("violates PodSecurity \"restricted");
        } else {
            pod.succeeded();
        }
    }

    private static JsonNode podOf(JsonNode deployment) {
        ObjectNode pod = deployment.at("/spec/template").deepCopy();
        pod.put("apiVersion", "v1").put("kind", "Pod");
        pod.withObjectProperty("metadata").put("name", "replica").put("namespace", NAMESPACE);
        // The dry run stored no account.
        pod.withObjectProperty("spec").remove("serviceAccountName");
        return pod;
    }

    @ParameterizedTest
    @MethodSource("refused")
    void refusesWithTheCause(JsonNode entry) throws Exception {
        assertThat(release.helm("template", entry.get("values").toString()).failed())
                .contains(entry.get("error").asText());
    }

    @Test
    void everyValueIsChangedByAnAcceptedCase() {
        assertThat(leaves(DEFAULTS, ""))
                .allSatisfy(pointer -> assertThat(accepted())
                        .as(pointer)
                        .map(entry -> entry.getPayload().get("values").at(pointer))
                        .anyMatch(value -> !value.isMissingNode() && !value.equals(DEFAULTS.at(pointer))));
    }

    @Test
    void aMistypedKeyIsRefusedAtEveryLevel() {
        Stream<String> levels = leaves(DEFAULTS, "").stream()
                .map(pointer -> pointer.substring(0, pointer.lastIndexOf('/')))
                .distinct();
        assertThat(levels).hasSizeGreaterThan(10).allSatisfy(level -> {
            ObjectNode values = MAPPER.createObjectNode();
            (level.isEmpty() ? values : values.withObject(level)).put("mistyped", 1);
            assertThat(release.helm("template", values.toString()).failed()).contains("'mistyped'");
        });
    }

    private static List<String> leaves(JsonNode node, String pointer) {
        if (!node.isObject() || node.isEmpty()) {
            return List.of(pointer);
        }
        List<String> leaves = new ArrayList<>();
        node.properties().forEach(field -> leaves.addAll(leaves(field.getValue(), pointer + "/" + field.getKey())));
        return leaves;
    }

    @Test
    void theChartPassesLintAndHasTheJarsVersion() throws Exception {
        plane.helm(List.of("lint", "--strict", CHART)).succeeded();
        assertThat(Child.run(WebhookProcess.command(List.of("--version")), "").succeeded())
                .isEqualToIgnoringNewLines(NAME + " "
                        + yaml(Path.of(CHART, "Chart.yaml")).get("appVersion").asText());
    }

    @Test
    void aReleaseNameThatNoServiceCanHaveIsRefusedAndALongOneIsCut() throws Exception {
        assertThat(plane.helm(List.of("template", "1.guard", CHART)).failed()).contains("set fullnameOverride");
        String rendered = plane.helm(List.of("template", "a".repeat(53), CHART)).succeeded();
        assertThat(plane.kubectlOn(rendered, "create", "--dry-run=server").succeeded())
                .contains("service/" + "a".repeat(53) + "-e created");
    }

    @ParameterizedTest
    @ValueSource(strings = {"forms: [workload]", "webhook: {matchConditions: [{name: a, expression: 'true'}]}"})
    void whatNeedsMatchConditionsIsRefusedOnAnOlderKubernetes(String values) throws Exception {
        assertThat(release.helm("template", values, "--kube-version=1.27.9").failed())
                .contains("1.28 or newer");
    }

    @ParameterizedTest
    @CsvSource({"ECDSA, EC", "RSA, RSA"})
    void helmMakesAKeyOfTheChosenKindThatCanBeServed(String chosen, String algorithm, @TempDir Path folder)
            throws Exception {
        SecretVolume volume = new SecretVolume(folder);
        volume.update(
                release.render("certificate: {keyAlgorithm: " + chosen + "}").get("Secret"));
        TestCertificate pair = new TestCertificate(folder.resolve("tls.crt"), folder.resolve("tls.key"));

        assertThat(pair.parsed().getPublicKey().getAlgorithm()).isEqualTo(algorithm);
        WebhookProcess.start(pair.flags()).close();
    }

    @Test
    void aCertificateWithoutANameIsRefusedWithTheFix(@TempDir Path folder) throws Exception {
        TestCertificate pair = new TestCertificate(folder.resolve("tls.crt"), folder.resolve("tls.key"));
        Child.run(
                        List.of(
                                KubeTools.path("openssl"),
                                "req",
                                "-x509",
                                "-newkey",
                                "ed25519",
                                "-nodes",
                                "-subj",
                                "/",
                                "-addext",
                                "subjectAltName=critical,DNS:" + HelmRelease.HOST,
                                "-out",
                                pair.certificate().toString(),
                                "-keyout",
                                pair.key().toString()),
                        "")
                .succeeded();

        assertThat(Child.run(WebhookProcess.command(pair.flags()), "").failed())
                .hasLineCount(1)
                .contains("issue it with a commonName");
    }

    @Test
    void itWorksAsASubchart(@TempDir Path parent) throws Exception {
        Files.writeString(parent.resolve("Chart.yaml"), """
                {apiVersion: v2, name: platform, version: 1.0.0,
                 dependencies: [{name: etcd-admission, version: "*", condition: etcd-admission.enabled}]}
                """);
        plane.helm(List.of("package", CHART, "--destination=" + parent.resolve("charts")))
                .succeeded();
        Map<String, JsonNode> objects = HelmRelease.byKind(plane.helm(List.of(
                        "template",
                        NAME,
                        parent.toString(),
                        "--set=etcd-admission.enabled=true,etcd-admission.crd.install=true,global.team=data"))
                .succeeded());
        assertThat(objects).containsKey("CustomResourceDefinition");
        assertThat(objects.get("ValidatingWebhookConfiguration").at("/webhooks/0/clientConfig/caBundle"))
                .isEqualTo(objects.get("Secret").requiredAt("/data/ca.crt"));
    }

    @Test
    void beforeKubernetes128TheDefaultFailsWithTheValueToSet() throws Exception {
        assertThat(release.helm("template", "{}", "--kube-version=1.27.0").failed())
                .contains("set forms to [kstone, etcd-operator] and guard.enabled to false");
        assertThat(release.helm("template", "forms: [kstone]", "--kube-version=1.27.0")
                        .failed())
                .contains("set guard.enabled to false");
        release.helm("template", "{forms: [kstone, etcd-operator], guard: {enabled: false}}", "--kube-version=1.27.0")
                .succeeded();
    }
}
