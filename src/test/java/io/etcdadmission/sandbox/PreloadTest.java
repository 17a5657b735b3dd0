package io.etcdadmission.sandbox;

import static io.etcdadmission.Fixtures.json;
import static io.etcdadmission.Fixtures.yaml;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.Fixtures;
import io.etcdadmission.apiserver.storage.EmbeddedStore;
import io.etcdadmission.apiserver.storage.Store;
import io.etcdadmission.apiserver.storage.UnusableStore;
import io.etcdadmission.sandbox.store.ClusterKit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PreloadTest {
    private static final String HEAD = "apiVersion: etcd.tkestack.io/v1alpha1\nkind: EtcdCluster\n";

    @TempDir
    private Path folder;

    @AutoClose
    private final Store store = EmbeddedStore.inMemory();

    private final ClusterKit served = ClusterKit.on(store, Fixtures.POLICY);

    @Test
    void aDumpIsStoredAsItStandsButForItsVersions() throws IOException {
        String dump = Files.readString(Path.of("examples/dump.yaml"));
        assertThat(load("\uFEFF" + dump.replace("\n", "\r\n")))
                .containsExactly("Loaded 2 EtcdClusters, without admission.");
        // kubectl's YAML has an exponent in a member id past 2^63, and its JSON has these digits.
        JsonNode expected =
                json(yaml(dump).get("items").toString().replace("1.0276657743932975E19", "10276657743932975000"));
        JsonNode stored = served.kit().get(ClusterKit.ALL).json().get("items");
        Stream.of(expected, stored)
                .flatMap(JsonNode::valueStream)
                .forEach(item -> item.withObject("/metadata").remove("resourceVersion"));
        assertThat(stored).isEqualTo(expected);
    }

    @Test
    void whatIsLeftOutIsSaid() throws IOException {
        String bare = HEAD + "metadata: {name: a, lables: {}}\nstatus: {phase: Failed, later: 1}\n";
        assertThat(load(bare + "---\n" + bare + "---\n" + bare.replace("name: a", "name: b")
                        + "---\n{apiVersion: v1, kind: Secret}"))
                .containsExactly(
                        folder.resolve("dump.yaml")
                                + ":1: left out the unknown field \"metadata.lables\", here and in any other cluster.",
                        folder.resolve("dump.yaml")
                                + ":1: left out the unknown field \"status.later\", here and in any other cluster.",
                        "Loaded 2 EtcdClusters, without admission.",
                        "Skipped 1 object of another kind.");
        JsonNode stored = served.kit().get(ClusterKit.ALL).json().at("/items/0");
        assertThat(stored.at("/metadata/namespace").asText()).isEqualTo("default");
        assertThat(stored.at("/metadata/uid").asText()).hasSize(36);
        assertThat(stored.has("spec")).isFalse();
        assertThat(stored.get("status")).isEqualTo(yaml("phase: Failed"));
    }

    @Test
    void aStoreThatFailsIsNoFaultOfTheFile() {
        store.close();
        assertThatThrownBy(() -> load(HEAD + "metadata: {name: a}"))
                .isInstanceOf(UnusableStore.class)
                .hasMessageContaining("can be run again");
    }

    @Test
    void theDumpOfAClusterWithNoneIsFine() throws IOException {
        assertThat(load("{apiVersion: v1, kind: List, items: []}"))
                .containsExactly("Loaded 0 EtcdClusters, without admission.");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            metadata: {name: a, namespace: default}  | dump.yaml:5: "default/a" is also at
            metadata: {name: B}                      | dump.yaml:5: metadata.name: "B" is not a valid name
            metadata: {name: b, namespace: a/b}      | "a/b" is not a valid namespace
            metadata: {name: b, labels: {a: 1}}      | dump.yaml:5: metadata.labels[a] is 1; write a string
            metadata: {name: b, creationTimestamp: "2023-01-01"}           | "2023-01-01" is not a valid time
            metadata: {name: b, deletionTimestamp: "2023-02-30T00:00:00Z"} | metadata.deletionTimestamp
            spec: {size: 3}                          | dump.yaml:5: the EtcdCluster has no name
            metadata: []                             | dump.yaml:5: the EtcdCluster has no name
            metadata: {name: b                       | dump.yaml:
            """)
    void oneFaultStopsAll(String second, String message) {
        assertThatThrownBy(() -> load(HEAD + "metadata: {name: a}\n---\n" + HEAD + second))
                .isInstanceOf(Preload.Refused.class)
                .hasMessageContaining(message);
        assertThat(store.revision()).isEqualTo(1);
    }

    private List<String> load(String text) throws IOException {
        return Preload.read(List.of(
                        Files.writeString(folder.resolve("dump.yaml"), text).toString()))
                .storeIn(served.clusters());
    }
}
