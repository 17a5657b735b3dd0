package io.etcdadmission.e2e;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.Fixtures;
import io.etcdadmission.source.ManifestStream;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** Judges the cases of {@code overlay-changes.yaml} with the real kustomize, all in one run. */
@ExtendWith(KubeTools.class)
class OverlayChangesIT {

    @TestFactory
    Stream<DynamicTest> changes(@TempDir Path folder) throws Exception {
        JsonNode cases = cases();
        GitRepository repository = GitRepository.create(folder.resolve("repository"));
        repository
                .shell(
                        ChangeScripts.FUNCTIONS
                                + "etcd $OUTSIDE/e.yaml; kustomization $OUTSIDE 'resources: [e.yaml]'\n"
                                + scriptOf(cases, "before") + "commit\n" + scriptOf(cases, "change"),
                        Map.of("OUTSIDE", folder.resolve("outside").toString()))
                .succeeded();

        JsonNode report = Fixtures.json(repository
                .shell("$EA check --forms all --since HEAD --render -o json 2>../errors")
                .output());

        return cases.propertyStream()
                .map(one -> dynamicTest(one.getKey(), () -> {
                    String prefix = one.getKey() + "/";
                    assertThat(ChangeScripts.blockersIn(report, prefix))
                            .as(one.getKey())
                            .containsExactlyInAnyOrderElementsOf(one.getValue()
                                    .path("blocked")
                                    .valueStream()
                                    .map(JsonNode::asText)
                                    .toList());
                    assertThat(report.get("results"))
                            .filteredOn(result -> result.get("file").asText().startsWith(prefix))
                            .as(one.getKey())
                            .hasSize(one.getValue().path("checked").asInt());
                }));
    }

    /** The product's own reader, as Jackson's does not expand aliases. */
    private static JsonNode cases() {
        return ManifestStream.documentsOf(Path.of("src/test/resources/overlay-changes.yaml"))
                .get(0)
                .json();
    }

    private static String scriptOf(JsonNode cases, String step) {
        return cases.propertyStream()
                .map(one -> "(NAME=%s; mkdir -p $NAME; cd $NAME\n%s\n)\n"
                        .formatted(one.getKey(), one.getValue().path(step).asText()))
                .collect(joining());
    }
}
