package io.etcdadmission.apiserver.storage;

import static io.etcdadmission.Fixtures.json;
import static io.etcdadmission.Fixtures.yaml;
import static io.etcdadmission.apiserver.storage.Shop.CRATES;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.Fixtures;
import io.etcdadmission.apiserver.Call;
import io.etcdadmission.apiserver.Kit;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WritesTest {
    private static final String A = CRATES + "/a";
    private static final String JSON_PATCH = "application/json-patch+json";

    @AutoClose
    private final Store store = EmbeddedStore.inMemory();

    private final Kit kit = Shop.crates(store);
    private final ObjectNode created =
            kit.post(CRATES, "{metadata: {name: a}, spec: {count: 2}}").succeeded();

    @Test
    void theServerSetsWhatIsItsToSet() {
        JsonNode object = kit.post(CRATES, """
                metadata: {name: b, uid: mine, generation: 9, creationTimestamp: '2001-01-01T00:00:00Z', deletionTimestamp: '2001-01-01T00:00:00Z'}
                status: {packed: 1}
                """).succeeded();
        assertThat(object.hasNonNull("status")).isFalse();
        assertThat(object.get("metadata").fieldNames())
                .toIterable()
                .containsExactlyInAnyOrder(
                        "name", "namespace", "uid", "generation", "creationTimestamp", "resourceVersion");
        assertThat(object.at("/metadata/uid").asText())
                .hasSize(36)
                .isNotEqualTo(created.at("/metadata/uid").asText());
        assertThat(object.at("/metadata/generation").asInt()).isEqualTo(1);
        assertThat(object.at("/metadata/creationTimestamp").asText()).matches("20[2-9]\\d-..-..T..:..:..Z");
        assertThat(kit.get(CRATES + "/b").json()).isEqualTo(object);
    }

    @Test
    void aGeneratedNameIsNewAndFitsALabel() {
        assertThat(Stream.generate(() -> kit.post(CRATES, "metadata: {generateName: %s}".formatted("n".repeat(70)))
                                .succeeded()
                                .at("/metadata/name")
                                .asText())
                        .limit(5))
                .doesNotHaveDuplicates()
                .allMatch(name -> name.matches("n{58}[a-z0-9]{5}"));
        assertThat(kit.post(CRATES, "metadata: {name: b, generateName: x-}")
                        .succeeded()
                        .at("/metadata/name")
                        .asText())
                .isEqualTo("b");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {name: a}                                          | 409 | crates.shop.example "a" already exists
            {}                                                 | 422 | metadata.name: is required
            {name: A_b}                                        | 422 | "A_b" is not a valid name
            {name: a/b}                                        | 422 | "a/b" is not a valid name
            {generateName: A}                                  | 422 | is not a valid name
            {name: b, resourceVersion: "2"}                    | 400 | resourceVersion must not be set
            {name: b, labels: {a b: c}}                        | 422 | metadata.labels: "a b" is no key
            {name: b, labels: {a: c d}}                        | 422 | "c d" is not a valid value
            {name: b, annotations: {a b: c}}                   | 422 | metadata.annotations: "a b" is no key
            {name: b, finalizers: [a b]}                       | 422 | "a b" is no finalizer
            {name: b, finalizers: [null]}                      | 400 | metadata.finalizers[0] is null
            {name: b, finalizers: [orphan, foregroundDeletion]}| 422 | contradict
            {name: b, ownerReferences: [{name: x}]}            | 422 | an owner reference is incomplete
            {name: b, ownerReferences: [{controller: true}, {controller: true}]} | 422 | more than one
            """)
    void aCreateIsRefusedOnADryRunToo(String metadata, int code, String message) {
        for (String url : List.of(CRATES, CRATES + "?dryRun=All")) {
            assertThat(kit.post(url, "metadata: " + metadata).refusal(code)).contains(message);
        }
        assertThat(kit.get(CRATES).names()).containsExactly("a");
    }

    @Test
    void whatIsTooLargeOrBadlyPlacedIsRefused() {
        ObjectNode large = (ObjectNode) yaml("metadata: {name: b}");
        large.putObject("spec").put("colour", "é".repeat(800_000));
        assertThat(kit.send("POST", CRATES, large).refusal(413)).contains("1.5 MiB");
        large.without("spec");
        large.withObject("/metadata/annotations").put("a", "é".repeat(140_000));
        assertThat(kit.send("POST", CRATES, large).refusal(422)).contains("256 KiB");
        assertThat(kit.post(CRATES.replace("prod", "Prod"), "metadata: {name: b}")
                        .refusal(422))
                .contains("is not a valid namespace");
    }

    @Test
    void onlyTheSpecAdvancesTheGenerationAndOnlyAChangeTheVersion() {
        assertThat(versions(kit.patch(A, "metadata: {labels: {a: b}, generation: 8}")))
                .isEqualTo("1 3");
        assertThat(versions(kit.patch(A + "/status", "status: {packed: 1}"))).isEqualTo("1 4");
        assertThat(versions(kit.patch(A, "spec: {count: 3}"))).isEqualTo("2 5");
        assertThat(versions(kit.patch(A, "spec: {count: 3, colour: null}"))).isEqualTo("2 5");
        assertThat(versions(kit.send("PUT", A, kit.get(A).json()))).isEqualTo("2 5");
    }

    @Test
    void theStatusAndTheRestAreWrittenApart() {
        kit.patch(A + "/status", "{metadata: {labels: {a: b}}, spec: {count: 9}, status: {packed: 1}}")
                .succeeded();
        JsonNode object =
                kit.patch(A, "{spec: {colour: red}, status: {packed: 5}}").succeeded();
        assertThat(object.get("spec")).isEqualTo(yaml("{count: 2, colour: red}"));
        assertThat(object.get("status")).isEqualTo(yaml("packed: 1"));
        assertThat(object.get("metadata").has("labels")).isFalse();
    }

    @Test
    void anUpdateKeepsWhatTheServerSet() {
        JsonNode object = kit.send(
                        "PUT",
                        A,
                        yaml("metadata: {name: a, resourceVersion: '2', creationTimestamp: '2001-01-01T00:00:00Z'}"))
                .succeeded();
        assertThat(object.get("metadata"))
                .isEqualTo(Fixtures.merged(created.get("metadata"), yaml("{generation: 2, resourceVersion: '3'}")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /a        | {name: a}                                  | 422 | must be specified for an update
            /a/status | {name: a}                                  | 422 | must be specified for an update
            /a        | {name: a, resourceVersion: "1"}            | 409 | the object has been modified
            /a/status | {name: a, resourceVersion: "1"}            | 409 | the object has been modified
            /a/scale  | {name: a, resourceVersion: "1"}            | 409 | crates.shop.example "a": the object has been modified
            /a/paint  | {name: a, resourceVersion: "1"}            | 409 | the object has been modified
            /a        | {name: a, resourceVersion: "2", uid: x}    | 409 | another uid
            /a        | {name: b, resourceVersion: "2"}            | 400 | the path names "a"
            /a        | {name: a, namespace: dev}                  | 400 | the path names "prod"
            /b        | {name: b, resourceVersion: "2"}            | 404 | crates.shop.example "b" not found
            /b/scale  | {name: b}                                  | 404 | crates.shop.example "b" not found
            /a/other  | {name: a}                                  | 404 | nothing at
            ''        | {name: a}                                  | 405 | send it to namespaces/NAMESPACE/crates/NAME
            /a?dryRun=yes | {name: a, resourceVersion: "2"}        | 400 | use All
            /a        | {name: a, resourceVersion: "2", deletionTimestamp: "2001-01-01T00:00:00Z"} | 422 | is set by the server
            """)
    void anUpdateIsRefused(String path, String metadata, int code, String message) {
        assertThat(kit.send("PUT", CRATES + path, yaml("metadata: " + metadata)).refusal(code))
                .contains(message);
        assertThat(kit.get(A).json()).isEqualTo(created);
    }

    @Test
    void aScaleNeedsNoVersionAndAnAbsentCountIsZero() {
        JsonNode scale = kit.send(
                        "PUT",
                        A + "/scale",
                        yaml("{apiVersion: autoscaling/v1, kind: Scale, metadata: {name: a}, spec: {}}"))
                .succeeded();
        assertThat(scale.get("apiVersion").asText()).isEqualTo("autoscaling/v1");
        assertThat(kit.get(A).json().get("spec")).isEqualTo(yaml("{count: 0, colour: grey}"));
        assertThat(kit.patch(A + "/scale", "spec: {replicas: -1}").refusal(422)).contains("negative");
    }

    @Test
    void aJsonPatchAppliesInOrder() {
        assertThat(kit.send("PATCH", A, yaml("""
                - {op: test, path: /spec/count, value: 2}
                - {op: add, path: /metadata/labels, value: {}}
                - {op: copy, from: /spec/colour, path: /metadata/labels/a.b~1c}
                - {op: replace, path: /spec/count, value: 3}
                """), "Content-Type", JSON_PATCH + "; charset=utf-8")
                        .succeeded()
                        .at("/metadata/labels"))
                .isEqualTo(yaml("a.b/c: grey"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            json-patch+json            | [{op: test, path: /spec/count, value: 3}]   | 422 | patch[0]: the test fails at "/spec/count"
            json-patch+json            | [{op: remove, path: /spec/x}]               | 422 | cannot be applied at "/spec/x"
            json-patch+json            | [{op: add, path: /spec/count/x, value: 1}]  | 422 | cannot be applied
            json-patch+json            | [{op: move, from: /spec, path: /spec/x}]    | 422 | cannot be applied
            json-patch+json            | [{op: move, from: /spec/x, path: /spec/y}]  | 422 | cannot be applied
            json-patch+json            | [{op: copy, from: /x/y, path: /spec/y}]     | 422 | cannot be applied
            json-patch+json            | [{op: replace, path: /x/y/z, value: 1}]     | 422 | cannot be applied
            json-patch+json            | [{op: test, path: /x/y, value: null}]       | 422 | the test fails
            json-patch+json            | [{op: test, path: /spec/x, value: 1}]       | 422 | the test fails
            json-patch+json            | [{op: remove, path: /spec/~2}]              | 422 | cannot be applied
            merge-patch+json           | {metadata: {managedFields: [{time: zz}]}}   | 422 | "zz" is not a valid time
            json-patch+json            | [{op: remove, path: ""}]                    | 422 | patch:
            json-patch+json            | [{op: replace, path: "", value: 1}]         | 422 | not a JSON object
            json-patch+json            | [{op: add, path: /spec/count}]              | 400 | operation 0 of the patch cannot be read
            json-patch+json            | [{op: add, path: spec, value: 1}]           | 400 | cannot be read
            json-patch+json            | [{op: copy, from: spec, path: /x}]          | 400 | cannot be read
            json-patch+json            | [{op: paint, path: /spec}]                  | 400 | cannot be read
            json-patch+json            | [null]                                      | 400 | cannot be read
            json-patch+json            | {spec: {}}                                  | 400 | --type merge
            merge-patch+json           | [1]                                         | 400 | --type json
            merge-patch+json           | {spec: {count: many}}                       | 422 | spec.count is "many"
            merge-patch+json           | {spec: {cout: 1}}                           | 422 | unknown field "spec.cout"
            merge-patch+json           | {metadata: {name: b}}                       | 400 | the path names "a"
            merge-patch+json           | {metadata: {resourceVersion: "1"}}          | 409 | has been modified
            apply-patch+yaml           | {}                                          | 415 | server-side apply is not supported
            strategic-merge-patch+json | {}                                          | 415 | send application/merge-patch+json
            json                       | {}                                          | 415 | send application/merge-patch+json
            """)
    void aPatchIsRefused(String type, String patch, int code, String message) {
        assertThat(kit.send("PATCH", A + "?fieldValidation=Strict", yaml(patch), "Content-Type", "application/" + type)
                        .refusal(code))
                .contains(message);
        assertThat(kit.get(A).json()).isEqualTo(created);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {op: remove, path: F/-1}              | [a, b]
            {op: add, path: F/-1, value: d}       | [a, b, c, d]
            {op: add, path: F/-4, value: d}       | [d, a, b, c]
            {op: replace, path: F/-3, value: d}   | [d, b, c]
            {op: move, from: F/0, path: F/-2}     | [b, a, c]
            {op: copy, from: F/-2, path: F/0}     | [b, a, b, c]
            {op: remove, path: F/-4}              |
            {op: replace, path: F/3, value: d}    |
            """)
    void aPatchIsAsLenientAsInKubernetes(String operation, String finalizers) {
        String patch =
                "[{op: test, path: F, value: null}, {op: replace, path: F, value: [a, b, c]}, " + operation + "]";
        Kit.Answer answer =
                kit.send("PATCH", A, yaml(patch.replace("F", "/metadata/finalizers")), "Content-Type", JSON_PATCH);
        if (finalizers == null) {
            assertThat(answer.refusal(422)).contains("patch[2]");
        } else {
            assertThat(answer.succeeded().at("/metadata/finalizers")).isEqualTo(yaml(finalizers));
        }
    }

    @Test
    void aNumberPastEveryFloatIsRefused() {
        String patch = "[{\"op\": \"test\", \"path\": \"/spec/count\", \"value\": -1e999}]";
        assertThat(kit.send("PATCH", A, patch, "Content-Type", JSON_PATCH).refusal(400))
                .contains("malformed or truncated at line 1, column 55");
    }

    @Test
    void aPatchCannotGrowWithoutBound() {
        ArrayNode doubling = Fixtures.MAPPER.createArrayNode();
        IntStream.range(0, 60)
                .forEach(i -> doubling.addObject()
                        .put("op", "copy")
                        .put("from", "/spec")
                        .put("path", "/spec/x" + i));
        assertThat(kit.send("PATCH", A, doubling, "Content-Type", JSON_PATCH).refusal(413))
                .contains("copies too much");

        ArrayNode many = Fixtures.MAPPER.createArrayNode();
        IntStream.range(0, 10_001)
                .forEach(i -> many.addObject().put("op", "remove").put("path", "/x"));
        assertThat(kit.send("PATCH", A, many, "Content-Type", JSON_PATCH).refusal(413))
                .contains("10000 operations");

        ArrayNode nesting = Fixtures.MAPPER.createArrayNode();
        IntStream.range(0, 12)
                .forEach(i -> nesting.addObject()
                        .put("op", "add")
                        .put("path", "/x".repeat(100 * i + 1))
                        .set("value", json("{\"x\":".repeat(100) + "1" + "}".repeat(100))));
        assertThat(kit.send("PATCH", A, nesting, "Content-Type", JSON_PATCH).refusal(422))
                .contains("nested too deeply");
    }

    @Test
    void aPatchThatLosesARaceIsAppliedToTheWinner() {
        AtomicBoolean isFirst = new AtomicBoolean(true);
        Kit racing = Kit.serving(Shop.storage(store).keep(Shop.CRATE, new Strategy<>() {
            @Override
            public void validateUpdate(Call call, Shop.Crate crate, Shop.Crate stored) {
                call.warnings().accept("said once");
                if (isFirst.getAndSet(false)) {
                    kit.patch(A, "spec: {count: %d}".formatted(stored.spec().count() + 1))
                            .succeeded();
                }
            }
        }));
        Kit.Answer answer = racing.patch(A, "spec: {colour: red}");
        assertThat(answer.succeeded().get("spec")).isEqualTo(yaml("{count: 3, colour: red}"));
        assertThat(answer.response().getHeaders("Warning")).hasSize(1);

        isFirst.set(true);
        assertThat(racing.send("PUT", A, Fixtures.merged(answer.json(), yaml("spec: {colour: blue}")))
                        .refusal(409))
                .contains("has been modified");
    }

    @Test
    void aDryRunAnswersAsUsualAndChangesNothing() {
        JsonNode wouldBe = kit.post(CRATES + "?dryRun=All", "metadata: {name: b}")
                .succeeded()
                .get("metadata");
        assertThat(List.of(wouldBe.has("uid"), wouldBe.has("resourceVersion"))).containsExactly(true, false);
        assertThat(versions(kit.patch(A + "?dryRun=All", "spec: {count: 3}"))).isEqualTo("2 2");
        assertThat(kit.patch(A + "/scale?dryRun=All", "spec: {replicas: 3}")
                        .succeeded()
                        .at("/spec/replicas")
                        .asInt())
                .isEqualTo(3);
        kit.patch(A + "/status?dryRun=All", "status: {packed: 3}").succeeded();
        for (String url : List.of(A, CRATES)) {
            kit.send("DELETE", url + "?dryRun=All", "").succeeded();
            kit.send("DELETE", url, yaml("dryRun: [All]")).succeeded();
        }
        assertThat(store.revision()).isEqualTo(2);
    }

    private static String versions(Kit.Answer answer) {
        JsonNode metadata = answer.succeeded().get("metadata");
        return metadata.get("generation") + " "
                + metadata.get("resourceVersion").asText();
    }
}
