package io.etcdadmission.source.repository;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.etcdadmission.source.ManifestStream;
import io.etcdadmission.yaml.Located;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a kustomization file names. All paths are absolute.
 *
 * @param isComponent whether it can be built only as part of another
 * @param parts the files and folders whose objects it includes
 * @param patches in the order in which they apply
 */
public record Kustomization(Path file, boolean isComponent, List<Path> parts, List<Patch> patches) {

    public static final List<String> NAMES = List.of("kustomization.yaml", "kustomization.yml", "Kustomization");

    /**
     * A patch in a file of its own.
     *
     * @param target a missing node if the patch itself names its object
     */
    record Patch(Path file, JsonNode target) {}

    /** Empty if the folder has none. A file that cannot be read counts as naming nothing. */
    static Optional<Kustomization> in(Path folder) {
        return NAMES.stream()
                .map(folder::resolve)
                .filter(Files::isRegularFile)
                .findFirst()
                .flatMap(Kustomization::read);
    }

    private static Optional<Kustomization> read(Path file) {
        JsonNode json = ManifestStream.documentsOf(file).stream()
                .map(Located::json)
                .filter(JsonNode::isObject)
                .findFirst()
                .orElse(MissingNode.getInstance());
        // Flux has an object of the same name.
        if (json.path("apiVersion").asText().contains("fluxcd.io")) {
            return Optional.empty();
        }
        return Optional.of(new Kustomization(
                file,
                json.path("kind").asText().equals("Component"),
                entriesOf(json, "resources", "bases", "components")
                        .flatMap(entry -> beside(file, entry))
                        .toList(),
                entriesOf(json, "patchesStrategicMerge", "patches", "patchesJson6902")
                        .flatMap(entry -> beside(file, entry.isObject() ? entry.path("path") : entry)
                                .map(patch -> new Patch(patch, entry.path("target"))))
                        .toList()));
    }

    Path folder() {
        return requireNonNull(file.getParent());
    }

    static Stream<JsonNode> entriesOf(JsonNode json, String... keys) {
        return Stream.of(keys).flatMap(key -> json.path(key).valueStream());
    }

    /** An entry may also be a URL, or a whole patch. */
    private static Stream<Path> beside(Path file, JsonNode entry) {
        File named = new File(entry.asText());
        File found = named.isAbsolute() ? named : new File(file.toFile().getParentFile(), entry.asText());
        return entry.isTextual() && found.exists() ? Stream.of(found.toPath().normalize()) : Stream.empty();
    }
}
