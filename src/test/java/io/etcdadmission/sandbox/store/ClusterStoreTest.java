package io.etcdadmission.sandbox.store;

import static io.etcdadmission.Fixtures.yaml;
import static io.etcdadmission.sandbox.store.ClusterKit.PROD;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.Fixtures;
import io.etcdadmission.RuleFixture;
import io.etcdadmission.apiserver.Kit;
import io.etcdadmission.apiserver.SchemaCheck;
import io.etcdadmission.apiserver.storage.EmbeddedStore;
import io.etcdadmission.apiserver.storage.Store;
import io.etcdadmission.document.Fields;
import io.etcdadmission.forms.Forms;
import io.etcdadmission.forms.kstone.KstoneForm;
import io.etcdadmission.policy.Finding;
import io.etcdadmission.policy.Policy;
import io.etcdadmission.policy.Verdict;
import io.etcdadmission.policy.Write;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ClusterStoreTest {
    private static final String ORDERS = PROD + "/orders";

    @AutoClose
    private final Store store = EmbeddedStore.inMemory();

    private final ClusterKit served = ClusterKit.on(store, Fixtures.POLICY);
    private final Kit kit = served.kit();

    static Stream<RuleFixture> writes() {
        return RuleFixture.ofKstone()
                .filter(RuleFixture::reachesTheHooks)
                .filter(fixture -> fitsTheSchema(fixture.object()));
    }

    // As in a cluster, the others are refused before the validating hook sees them.
    private static boolean fitsTheSchema(ObjectNode json) {
        StoredCluster cluster = new StoredCluster(
                new ObjectMeta(),
                Fixtures.POLICY
                        .mutate(Write.create(KstoneForm.FORM, Fixtures.document(json)))
                        .defaulted()
                        .document()
                        .written(Fields.SPEC),
                null);
        return json.at("/metadata/namespace").asText().equals("prod")
                && json.at("/metadata/name").asText().equals("orders")
                && json.at("/metadata/annotations").valueStream().allMatch(JsonNode::isTextual)
                && catchThrowable(() -> new SchemaCheck(Fixtures.MAPPER).require(cluster, null)) == null;
    }

    @Test
    void aWrongTypeGetsTheMutatingHooksMessageAndAMissingSizeTheSchemas() {
        assertThat(kit.send("POST", PROD, Fixtures.cluster("spec: {size: '3'}")).refusal(422))
                .endsWith("[field-type]");
        assertThat(kit.send("POST", PROD, Fixtures.cluster("spec: {size: null, version: null}"))
                        .refusal(422))
                .isEqualTo("spec.size: is required; add it");
    }

    @ParameterizedTest
    @MethodSource("writes")
    void aWriteGetsTheHooksVerdict(RuleFixture fixture) {
        Policy policy = Forms.CATALOG.policy(fixture.settings());
        ClusterKit own = ClusterKit.on(store, policy);
        ObjectNode stored = fixture.deletes() ? fixture.object() : fixture.stored();
        Kit.Answer answer;
        if (stored == null) {
            answer = own.kit().send("POST", PROD, fixture.object());
        } else {
            own.clusters().restore(stored, false, field -> {});
            answer = fixture.deletes()
                    ? own.kit().send("DELETE", ORDERS, "")
                    : own.kit()
                            .send(
                                    "PUT",
                                    ORDERS,
                                    Fixtures.merged(fixture.object(), yaml("metadata: {resourceVersion: '2'}")));
        }
        Verdict verdict = fixture.deletes() ? fixture.verdict() : policy.preview(fixture.write());
        assertThat(answer.json()
                        .at("/details/causes")
                        .valueStream()
                        .map(cause -> cause.get("field").asText() + ": "
                                + cause.get("message").asText()))
                .as(answer.text())
                .containsExactlyInAnyOrderElementsOf(
                        verdict.denials().stream().map(Finding::toString).toList());
        assertThat(answer.code() < 300).as(answer.text()).isEqualTo(verdict.allowed());
    }

    @Test
    void theSchemaIsTheCharts() {
        JsonNode crd = yaml(Path.of("charts/etcd-admission/files/crd.yaml"))
                .at("/spec/versions/0/schema/openAPIV3Schema/properties");
        JsonNode document = kit.get("/openapi/v2").json();
        JsonNode ours = document.at("/definitions/io.tkestack.etcd.v1alpha1.EtcdCluster/properties");
        for (String part : List.of("spec", "status")) {
            assertThat(outline(part, ours.get(part), document))
                    .hasSizeGreaterThan(15)
                    .hasSameElementsAs(outline(part, crd.get(part), document));
        }
    }

    private static List<String> outline(String path, JsonNode stated, JsonNode document) {
        JsonNode schema =
                stated.has("$ref") ? document.at(stated.get("$ref").asText().substring(1)) : stated;
        List<String> lines = new ArrayList<>(List.of(path + " " + schema.get("type") + schema.path("required")
                + schema.path("x-kubernetes-preserve-unknown-fields")
                + (path.contains(".") ? stated.path("description") : "")));
        schema.path("properties")
                .forEachEntry((name, member) -> lines.addAll(outline(path + "." + name, member, document)));
        Stream.of("items", "additionalProperties")
                .filter(schema::has)
                .forEach(entries -> lines.addAll(outline(path + "[]", schema.get(entries), document)));
        return lines;
    }

    @Test
    void whatIsWrittenIsKeptAsWritten() {
        ObjectNode cluster = Fixtures.cluster(
                "spec: {learners: [], template: {resources: {requests: {cpu: 1, memory: 1.5Gi}}, affinity: {later: [1.5]}}}");
        assertThat(kit.send("POST", PROD, cluster).succeeded().get("spec"))
                .hasToString(cluster.get("spec").toString());
        JsonNode status = yaml("{phase: Running, members: [{id: 18446744073709551615, name: orders-etcd-0}]}");
        assertThat(kit.patch(ORDERS + "/status", "status: " + status)
                        .succeeded()
                        .get("status"))
                .isEqualTo(status);
    }

    @Test
    void theSchemaGuardsWhatNoHookSees() {
        kit.send("POST", PROD, Fixtures.cluster("{}")).succeeded();
        assertThat(kit.patch(ORDERS + "/status", "status: {phase: 1, members: [{name: []}]}")
                        .refusal(422))
                .isEqualTo(
                        "status.phase: is 1; write a string, in quotes, status.members[0].name: is a list; write a string, in quotes");
    }

    @Test
    void aScaleMeetsEveryRuleThatTheSameEditWould() {
        served.clusters().restore(Fixtures.cluster("spec: {size: 4, learners: ['3']}"), false, field -> {});
        assertThat(kit.patch(ORDERS + "/scale", "spec: {replicas: 3}").refusal(403))
                .contains("[learner-index]")
                .isEqualTo(kit.patch(ORDERS, "spec: {size: 3}").refusal(403));
    }

    @Test
    void aRestoredClusterStandsAsItWasAndItsOldFaultsBlockNothing() {
        ObjectNode old = Fixtures.cluster("""
                metadata: {uid: u, generation: 7, creationTimestamp: '2020-01-01T00:00:00Z', resourceVersion: '99', finalizers: [a/b]}
                spec: {size: 9, version: v3.5, clientPort: high}
                status: {phase: Failed}
                """);
        assertThat(served.clusters().restore(old, false, field -> {})).isTrue();
        assertThat(served.clusters().restore(Fixtures.cluster("{}"), false, field -> {}))
                .isFalse();
        assertThat(kit.get(ORDERS).json()).isEqualTo(Fixtures.merged(old, yaml("metadata: {resourceVersion: '2'}")));
        assertThat(kit.get(ORDERS + "/report").json().at("/status/findings").findValuesAsText("rule"))
                .contains("size-range", "field-type");

        Kit.Answer labelled = kit.patch(ORDERS + "?fieldValidation=Strict", "metadata: {labels: {a: b}}");
        assertThat(labelled.succeeded().at("/spec/clientPort").asText()).isEqualTo("high");
        assertThat(labelled.response().getHeaders("Warning")).anyMatch(line -> line.contains("already stored"));
    }

    @Test
    void reportsFollowTheLastWriteAtOnce() {
        String reports =
                "/apis/admission.etcd.tkestack.io/v1alpha1/etcdclusterreports?fieldSelector=status.worstRule=fault-tolerance";
        kit.send("POST", PROD, Fixtures.cluster("{}")).succeeded();
        assertThat(kit.get(reports).names()).isEmpty();
        kit.patch(ORDERS + "/scale", "spec: {replicas: 2}").succeeded();
        assertThat(kit.get(reports).names()).containsExactly("orders");
        assertThat(kit.get(ORDERS + "/report").json())
                .isEqualTo(kit.get(reports).json().at("/items/0"));
    }
}
