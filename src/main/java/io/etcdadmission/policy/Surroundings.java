package io.etcdadmission.policy;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.Related;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The objects and files that a document can refer to. Whatever is found becomes a {@link Related} part of it. A path
 * starts at the document's folder.
 */
public interface Surroundings {
    Surroundings NONE = new Surroundings() {};

    /** Looks for the PodDisruptionBudgets that may select pods with these labels. */
    default void addBudgets(JsonNode labels) {}

    /** Whether the document's own file may lie in a folder of this name. */
    default boolean mayBeIn(String folder) {
        return true;
    }

    /** Looks for an object in the document's namespace. */
    default void addObject(Kind kind, String name) {}

    default Optional<String> text(String path) {
        return Optional.empty();
    }

    /** The first document of a YAML file. */
    default Optional<JsonNode> document(String path) {
        return Optional.empty();
    }

    /** The paths of the files in a folder, in order. */
    default List<String> filesIn(String folder) {
        return List.of();
    }

    /** Whether the document's own file may have one of these names. */
    default boolean mayBeNamed(List<String> names) {
        return true;
    }

    /** The files that have been found for a document before. */
    static Surroundings keptIn(ClusterDocument document) {
        JsonNode files = document.written(Related.FILES);
        return new Surroundings() {
            @Override
            public Optional<String> text(String path) {
                return Optional.ofNullable(files.path(path).textValue());
            }

            @Override
            public Optional<JsonNode> document(String path) {
                return Optional.of(files.path(path)).filter(JsonNode::isObject);
            }

            @Override
            public List<String> filesIn(String folder) {
                return files.propertyStream()
                        .map(Map.Entry::getKey)
                        .filter(path -> path.startsWith(folder + "/"))
                        .sorted()
                        .toList();
            }
        };
    }
}
