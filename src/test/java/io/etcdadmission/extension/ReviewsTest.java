package io.etcdadmission.extension;

import static io.etcdadmission.Fixtures.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.CommandRun;
import io.etcdadmission.Fixtures;
import io.etcdadmission.RuleFixture;
import io.etcdadmission.apiserver.Kit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ReviewsTest {
    private static final String URL = "/apis/admission.etcd.tkestack.io/v1alpha1/namespaces/prod/etcdclusterreviews";
    private static final Kit KIT = Kit.serving(Reviews.resource(Fixtures.POLICY, Fixtures.READER));

    @TempDir
    Path folder;

    static Stream<RuleFixture> writes() {
        // A command has no requester, so what it says of waivers differs.
        return RuleFixture.ofKstone()
                .filter(fixture -> fixture.missing() == null
                        && !fixture.deletes()
                        && fixture.hasTheDefaultPolicy()
                        && fixture.object()
                                .at("/metadata/namespace")
                                .asText("prod")
                                .equals("prod")
                        && !fixture.object().toString().contains("/waive"));
    }

    @ParameterizedTest
    @MethodSource("writes")
    void aReviewFindsWhatCheckFinds(RuleFixture fixture) throws IOException {
        List<Object> arguments = new ArrayList<>(List.of(
                "check",
                "-n=prod",
                "-o=json",
                Files.writeString(folder.resolve("new.json"), fixture.object().toString())));
        if (fixture.stored() != null) {
            arguments.add("--old="
                    + Files.writeString(
                            folder.resolve("old.json"), fixture.stored().toString()));
        }
        JsonNode checked = CommandRun.of(arguments.toArray()).json().at("/results/0");
        checked.get("findings")
                .forEach(finding -> ((ObjectNode) finding).remove(List.of("line", "fix", "fixRestartsPods")));
        JsonNode status = review(fixture.object(), fixture.stored()).json().required("status");
        assertThat(status.get("findings")).isEqualTo(checked.get("findings"));
        assertThat(status.get("allowed")).isEqualTo(checked.get("allowed"));
    }

    @Test
    void theObjectComesBackWithItsDefaultsAndAllElseAsWritten() {
        JsonNode answer = review(yaml("{spec: {size: 3, version: v3.5.33}, other: [null]}"), null)
                .json();
        assertThat(answer.at("/status/object"))
                .isEqualTo(
                        yaml(
                                "{spec: {size: 3, version: 3.5.33, provider: TApp, repository: quay.io/coreos/etcd}, other: [null], status: {phase: Creating}}"));
        assertThat(answer.at("/spec/object/spec/version").asText()).isEqualTo("v3.5.33");
        assertThat(answer.at("/status/notes/0/message").asText()).endsWith("drop the v");
    }

    @Test
    void anUpdateKeepsStoredValuesAndSaysWhatItCouldNotJudge() {
        JsonNode status = review(
                        Fixtures.cluster("{spec: {size: 4, learners: ['2'], repository: null}, status: null}"),
                        Fixtures.cluster("{spec: {size: 3, repository: mirror.example/etcd}, status: null}"))
                .json()
                .get("status");
        assertThat(status.at("/object/spec/repository").asText()).isEqualTo("mirror.example/etcd");
        assertThat(status.get("notes").findValuesAsText("message"))
                .isNotEmpty()
                .allMatch(note -> note.contains("no status.members"));
    }

    @Test
    void aWaiverCountsForThoseWhoMayWaive() {
        ObjectNode body = bodyOf(
                Fixtures.cluster(
                        "{metadata: {annotations: {admission.etcd.tkestack.io/waive: size-range}}, spec: {size: 9}}"),
                null);
        assertThat(KIT.send("POST", URL, body, "Groups", "system:masters")
                        .json()
                        .at("/status/allowed")
                        .booleanValue())
                .isTrue();
        Kit.Answer refused = KIT.send("POST", URL, body, "Groups", "team");
        assertThat(refused.json().at("/status/allowed")).isEqualTo(yaml("false"));
        assertThat(refused.response().getHeader("Warning"))
                .contains("would be denied: spec.size", "only members of system:masters may waive");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {}                                                                  | spec.object: is required
            {object: {kind: Pod}}                                               | spec.object.kind: "Pod" is not EtcdCluster
            {object: {apiVersion: kstone.tkestack.io/v1alpha2}}                 | spec.object.apiVersion
            {object: {}, oldObject: {kind: List}}                               | spec.oldObject.kind
            {object: {metadata: {namespace: dev}}}                              | "dev" is not the review's namespace, "prod"
            {object: {}, oldObject: {metadata: {namespace: dev}}}               | spec.oldObject.metadata.namespace
            {object: {metadata: {name: a}}, oldObject: {metadata: {name: b}}}   | no update changes a name
            """)
    void aQuestionThatCannotBeMeantIsInvalid(String spec, String message) {
        Kit.Answer answer = KIT.send("POST", URL, yaml("spec: " + spec));
        assertThat(answer.refusal(422)).contains(message);
        assertThat(answer.json().at("/details/kind").asText()).isEqualTo("EtcdClusterReview");
    }

    @Test
    void anObjectTooLargeToJudgeIsInvalid() {
        ObjectNode cluster = Fixtures.cluster("spec: {template: {env: []}}");
        IntStream.range(0, 65_001)
                .forEach(i -> cluster.withArray("/spec/template/env").addObject());
        assertThat(review(Fixtures.cluster("{}"), cluster).refusal(422))
                .startsWith("spec.oldObject: holds more than 65000");
    }

    private static Kit.Answer review(JsonNode object, JsonNode old) {
        return KIT.send("POST", URL, bodyOf(object, old));
    }

    private static ObjectNode bodyOf(JsonNode object, JsonNode old) {
        ObjectNode body = Fixtures.MAPPER.createObjectNode();
        body.putObject("spec").<ObjectNode>set("object", object).set("oldObject", old);
        return body;
    }
}
