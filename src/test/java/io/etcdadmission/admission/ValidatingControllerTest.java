package io.etcdadmission.admission;

import static io.etcdadmission.Fixtures.cluster;
import static io.etcdadmission.Fixtures.createReview;
import static io.etcdadmission.Fixtures.merged;
import static io.etcdadmission.Fixtures.updateReview;
import static io.etcdadmission.Fixtures.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.Fixtures;
import io.etcdadmission.RuleFixture;
import io.etcdadmission.policy.Finding;
import io.etcdadmission.policy.Verdict;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ValidatingControllerTest extends HookSlice {
    static Stream<RuleFixture> fixturesOfTheDefaultPolicy() {
        return RuleFixture.ofKstone().filter(fixture -> fixture.reachesTheHooks() && fixture.hasTheDefaultPolicy());
    }

    @ParameterizedTest
    @MethodSource("fixturesOfTheDefaultPolicy")
    void answersWithTheRulesFindings(RuleFixture fixture) throws Exception {
        JsonNode response = validate(fixture.review());
        Verdict verdict = fixture.verdict();
        assertThat(allowed(response)).isEqualTo(verdict.allowed());
        assertThat(causes(response))
                .isEqualTo(verdict.denials().stream().map(Finding::toString).toList());
        assertThat(warnings(response))
                .isEqualTo(verdict.warnings().stream().map(Finding::toString).toList());
    }

    @Test
    void anObjectTooLargeToJudgeCanStillChangeItsLabelsAndBeProtected() throws Exception {
        ObjectNode stored = cluster("metadata: {labels: {admission.etcd.tkestack.io/protected: 'true'}}");
        IntStream.range(0, 70_000)
                .forEach(i -> stored.withArray("/spec/template/env").addObject());
        JsonNode relabelled = merged(stored, yaml("metadata: {labels: {team: data}}"));
        assertThat(allowed(mutate(updateReview(relabelled, stored)))).isTrue();
        assertThat(allowed(validate(updateReview(relabelled, stored)))).isTrue();
        assertThat(validate(updateReview(merged(stored, yaml("spec: {size: 5}")), stored))
                        .at("/status/message")
                        .asText())
                .contains("more than 65000 objects");
        assertThat(causes(validate(Fixtures.review("DELETE", null, stored))))
                .singleElement()
                .asString()
                .endsWith("[delete-protected]");
    }

    @Test
    void aDenialHasItsFindingsAsCausesAndInTheMessage() throws Exception {
        assertThat(validate(createReview(cluster("spec: {size: 9, version: v3.5.9}")))
                        .get("status"))
                .isEqualTo(yaml("""
                apiVersion: v1
                kind: Status
                status: Failure
                code: 422
                reason: Invalid
                message: >-
                  EtcdCluster "orders" is invalid: spec.size: 9 is outside 1 to 7; use 3, 5 or 7 [size-range],
                  spec.version: "v3.5.9" is not a semantic version; write 3.5.9 [version-format]
                details:
                  group: etcd.tkestack.io
                  kind: EtcdCluster
                  name: orders
                  causes:
                    - reason: FieldValueInvalid
                      field: spec.size
                      message: 9 is outside 1 to 7; use 3, 5 or 7 [size-range]
                    - reason: FieldValueInvalid
                      field: spec.version
                      message: '"v3.5.9" is not a semantic version; write 3.5.9 [version-format]'
                """));
    }

    @Test
    void anObjectWithoutANameGoesByItsPrefix() throws Exception {
        ObjectNode review = createReview(cluster("{metadata: {name: null, generateName: orders-}, spec: {size: 9}}"));
        JsonNode response = validate(merged(review, yaml("request: {name: null}")));
        assertThat(response.at("/status/details/name").asText()).isEqualTo("orders-");
    }

    @Test
    void aLongValueIsCut() throws Exception {
        assertThat(causes(validate(createReview(cluster("spec: {version: " + "x".repeat(100_000) + "}")))))
                .singleElement()
                .asString()
                .contains("(cut from 100000 characters)")
                .hasSizeLessThan(300);
    }

    @Test
    void warningsFitWhatTheApiServerPassesOn() throws Exception {
        ObjectNode object = cluster("spec: {learners: [" + ("x".repeat(100) + ",").repeat(100) + "]}");
        JsonNode response = validate(updateReview(object, object));
        assertThat(allowed(response)).isTrue();
        assertThat(String.join("", warnings(response)))
                .hasSizeBetween(3000, 4096)
                .endsWith("the list of warnings is cut here; fix those above to see the rest");
    }

    @Test
    void aScaleIsHeldToTheSizeRange() throws Exception {
        assertThat(allowed(validate(scale("{replicas: 5}", "{replicas: 3}")))).isTrue();
        assertThat(causes(validate(scale("{replicas: 9}", "{replicas: 3}"))))
                .containsExactly("spec.size: 9 is outside 1 to 7; use 3, 5 or 7 [size-range]");
        assertThat(causes(validate(scale("{}", "{replicas: 3}"))))
                .containsExactly("spec.size: 0 is outside 1 to 7; use 3, 5 or 7 [size-range]");
        assertThat(allowed(validate(scale("{replicas: 9}", "{replicas: 9}")))).isTrue();
    }

    @Test
    void aScaleGetsNoDefaults() throws Exception {
        JsonNode response = mutate(scale("{replicas: 9}", "{replicas: 3}"));
        assertThat(allowed(response)).isTrue();
        assertThat(patch(response)).isEmpty();
    }

    private static JsonNode scale(String spec, String storedSpec) {
        String scale = "{apiVersion: autoscaling/v1, kind: Scale, metadata: {name: orders}, spec: %s}";
        return merged(
                updateReview(yaml(scale.formatted(spec)), yaml(scale.formatted(storedSpec))),
                yaml("request: {subResource: scale, kind: {group: autoscaling, version: v1, kind: Scale}}"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"UPDATE", "DELETE"})
    void aDeniedChangeOfAStoredObjectIsForbiddenSoThatNoToolRecreatesIt(String operation) throws Exception {
        ObjectNode stored = Fixtures.cluster("metadata: {labels: {admission.etcd.tkestack.io/protected: 'true'}}");
        ObjectNode changed =
                Fixtures.merged(stored, Fixtures.yaml("spec: {size: 9, provider: 'an immutable field is immutable'}"));

        JsonNode status = validate(Fixtures.review(operation, operation.equals("DELETE") ? null : changed, stored))
                .get("status");

        assertThat(status.get("code").asInt() + " " + status.get("reason").asText())
                .isEqualTo("403 Forbidden");
        assertThat(status.get("message").asText()).doesNotContain("is immutable", "immutable field");
        assertThat(status.get("message").asText().lines().skip(1))
                .isNotEmpty()
                .hasSize(status.at("/details/causes").size())
                .allMatch(line -> line.startsWith("* "));
    }
}
