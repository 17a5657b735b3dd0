package io.etcdadmission.apiserver.storage;

import static io.etcdadmission.Fixtures.yaml;
import static io.etcdadmission.apiserver.storage.Shop.CRATES;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.Fixtures;
import io.etcdadmission.apiserver.Kit;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeletesTest {
    private static final String A = CRATES + "/a";

    @AutoClose
    private final Store store = EmbeddedStore.inMemory();

    private final Kit kit = Shop.crates(store);
    private final String uid = kit.post(CRATES, "metadata: {name: a}")
            .succeeded()
            .at("/metadata/uid")
            .asText();

    @Test
    void anObjectWithoutFinalizersGoesAtOnce() {
        JsonNode status = delete(A, "preconditions: {uid: '%s', resourceVersion: '2'}".formatted(uid))
                .succeeded();
        assertThat(status.get("status").asText()).isEqualTo("Success");
        assertThat(status.get("details"))
                .isEqualTo(yaml("{name: a, group: shop.example, kind: crates, uid: '%s'}".formatted(uid)));
        assertThat(delete(A, "{}").refusal(404)).endsWith("\"a\" not found");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            preconditions: {uid: other}            | 409 | another uid
            preconditions: {resourceVersion: "1"}  | 409 | has been modified
            preconditions: {uid: 1}                | 400 | preconditions.uid is 1
            propagationPolicy: Sideways            | 400 | use Background, Foreground or Orphan
            dryRun: [yes please]                   | 400 | use All
            kind: Crate                            | 400 | this path takes DeleteOptions
            []                                     | 400 | not a JSON object
            """)
    void aDeleteIsRefused(String options, int code, String message) {
        assertThat(delete(A, options).refusal(code)).contains(message);
        assertThat(kit.get(CRATES).names()).containsExactly("a");
    }

    @Test
    void finalizersHoldItUntilTheLastIsRemoved() {
        kit.patch(A, "metadata: {finalizers: [x.example/one, x.example/two]}").succeeded();
        JsonNode waiting = delete(A, "{}").succeeded();
        assertThat(waiting.at("/metadata/deletionTimestamp").asText()).endsWith("Z");
        assertThat(waiting.at("/metadata/generation").asInt()).isEqualTo(2);
        assertThat(delete(A, "{}").succeeded()).isEqualTo(waiting);
        assertThat(kit.patch(A, "metadata: {deletionTimestamp: null}").succeeded())
                .isEqualTo(waiting);
        assertThat(kit.patch(A, "metadata: {finalizers: [x.example/three]}").refusal(422))
                .contains("no finalizer can be added");

        kit.patch(A, "metadata: {finalizers: [x.example/two]}").succeeded();
        kit.patch(A + "/status", "metadata: {finalizers: null}").succeeded();
        kit.patch(A + "?dryRun=All", "metadata: {finalizers: null}").succeeded();
        assertThat(kit.get(CRATES).names()).containsExactly("a");
        kit.patch(A, "metadata: {finalizers: null}").succeeded();
        assertThat(kit.get(CRATES).names()).isEmpty();
    }

    @Test
    void aPropagationPolicyWaitsForTheCollectorWhereOneRuns() {
        assertThat(delete(A, "propagationPolicy: Foreground").succeeded().at("/metadata/finalizers"))
                .isEqualTo(yaml("[foregroundDeletion]"));
        assertThat(delete(A + "?orphanDependents=true", "{}").succeeded().at("/metadata/finalizers"))
                .isEqualTo(yaml("[orphan]"));
        assertThat(delete(A, "{}").succeeded().at("/metadata/finalizers")).isEqualTo(yaml("[orphan]"));
        assertThat(delete(A, "{propagationPolicy: Background, orphanDependents: false}")
                        .refusal(422))
                .contains("together with");
        delete(A + "?propagationPolicy=Background", "{}").succeeded();
        assertThat(kit.get(CRATES).names()).isEmpty();

        Kit alone = Kit.serving(new Storage(store, Fixtures.MAPPER, Storage.Collector.ABSENT).keep(Shop.CRATE));
        alone.post(CRATES, "metadata: {name: a}").succeeded();
        alone.send("DELETE", A, yaml("propagationPolicy: Foreground")).succeeded();
        assertThat(kit.get(CRATES).names()).isEmpty();
    }

    @Test
    void aCollectionGoesByItsSelectorsAndItsNamespace() {
        String all = "/apis/shop.example/v2/crates";
        kit.post(CRATES, "metadata: {name: b, labels: {old: 'yes'}}").succeeded();
        kit.post(CRATES, "metadata: {name: c, finalizers: [x.example/one]}").succeeded();
        kit.post(CRATES.replace("prod", "prod-2"), "metadata: {name: d, labels: {old: 'yes'}}")
                .succeeded();
        assertThat(delete(CRATES + "?labelSelector=old", "{}").names()).containsExactly("b");
        assertThat(delete(CRATES + "?labelSelector=old+one", "{}").refusal(400)).contains("cannot be read");
        assertThat(delete(all, "{}").refusal(405)).contains("namespaces/NAMESPACE/crates");
        assertThat(delete(CRATES, "{}").names()).containsExactly("a", "c");
        assertThat(kit.get(all).names()).containsExactlyInAnyOrder("c", "d");
    }

    private Kit.Answer delete(String url, String options) {
        return kit.send("DELETE", url, yaml(options));
    }
}
