package io.etcdadmission.admission;

import static io.etcdadmission.Fixtures.createReview;
import static io.etcdadmission.Fixtures.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.fge.jsonpatch.JsonPatch;
import io.etcdadmission.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Puts every example through both hooks in turn, as kube-apiserver would. */
class ExamplesTest extends HookSlice {
    private static final Map<String, List<String>> DENYING_RULES = Map.of(
            "create-defaulted.json", List.of(),
            "create-denied.json", List.of("size-range", "version-format"),
            "update-denied.json", List.of("version-downgrade", "storage-immutable"),
            "minimal.yaml", List.of(),
            "production.yaml", List.of(),
            "denied.yaml", List.of("size-range", "tls-client-cert-missing", "flag-value"));

    static List<Path> examples() throws IOException {
        try (Stream<Path> files = Files.walk(Path.of("examples"))) {
            // The files at the top are no EtcdClusters, and have tests of their own.
            return files.filter(file -> file.getNameCount() > 2).toList();
        }
    }

    @ParameterizedTest
    @MethodSource("examples")
    void exampleDoesWhatItsNameSays(Path file) throws Exception {
        String name = file.getFileName().toString();
        JsonNode review = name.endsWith(".json") ? Fixtures.json(Files.readString(file)) : createReview(yaml(file));
        ObjectNode request = (ObjectNode) review.get("request");
        request.set("object", JsonPatch.fromJson(patch(mutate(review))).apply(request.get("object")));

        JsonNode response = validate(review);

        assertThat(causes(response).stream().map(cause -> cause.replaceAll(".*\\[(.*)]$", "$1")))
                .isEqualTo(DENYING_RULES.get(name));
        assertThat(allowed(response)).isEqualTo(!name.contains("denied"));
    }
}
