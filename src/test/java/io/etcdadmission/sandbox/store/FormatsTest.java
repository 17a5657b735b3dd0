package io.etcdadmission.sandbox.store;

import static io.etcdadmission.Fixtures.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.Fixtures;
import io.etcdadmission.apiserver.Kit;
import io.etcdadmission.apiserver.storage.EmbeddedStore;
import io.etcdadmission.apiserver.storage.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.util.FileSystemUtils;

/** What each format's first release stored. These files never change: a new format adds a folder. */
public class FormatsTest {
    static Stream<Path> formats() {
        return IntStream.rangeClosed(1, Store.FORMAT)
                .mapToObj(format -> Path.of("src/test/resources/formats/" + format));
    }

    @ParameterizedTest
    @MethodSource("formats")
    void everyDataFolderOpensWhole(Path fixture, @TempDir Path copy) throws IOException {
        FileSystemUtils.copyRecursively(fixture.resolve("data-dir"), copy);
        try (Store store = EmbeddedStore.in(copy)) {
            assertThat(ClusterKit.on(store, Fixtures.POLICY)
                            .kit()
                            .get(ClusterKit.ALL)
                            .json())
                    .isEqualTo(json(Files.readString(fixture.resolve("list.json"))));
            assertHoldsItsClusters(store, fixture);
        }
    }

    /** But for their resource versions, which in etcd are that etcd's. It then writes to each. */
    public static void assertHoldsItsClusters(Store store, Path fixture) throws IOException {
        Kit kit = ClusterKit.on(store, Fixtures.POLICY).kit();
        List<JsonNode> clusters = withoutVersions(kit.get(ClusterKit.ALL).json());
        assertThat(clusters)
                .hasSizeGreaterThan(2)
                .isEqualTo(withoutVersions(json(Files.readString(fixture.resolve("list.json")))));
        for (JsonNode cluster : clusters) {
            kit.patch(
                            ClusterKit.PROD.replace(
                                            "prod",
                                            cluster.at("/metadata/namespace").asText()) + "/"
                                    + cluster.at("/metadata/name").asText(),
                            "metadata: {labels: {opened: again}}")
                    .succeeded();
        }
    }

    private static List<JsonNode> withoutVersions(JsonNode list) {
        list.get("items").forEach(item -> item.withObject("/metadata").remove("resourceVersion"));
        return list.get("items").valueStream().toList();
    }
}
