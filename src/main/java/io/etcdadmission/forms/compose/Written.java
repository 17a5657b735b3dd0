package io.etcdadmission.forms.compose;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.yaml.TreeBuilder;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A value in one of a project's files.
 *
 * @param folder that file's, as a path from the document's folder that is empty or ends in a slash
 */
record Written(FieldPath field, JsonNode json, String folder) {
    Written get(String name) {
        return new Written(field.field(name), resets(name) ? NullNode.getInstance() : json.path(name), folder);
    }

    /** Whether a tag makes this member replace that of earlier files, and not add to it. */
    boolean replaces(String name) {
        return json.has(TreeBuilder.TAG_OF + name);
    }

    boolean resets(String name) {
        return json.path(TreeBuilder.TAG_OF + name).asText().equals(TreeBuilder.RESET);
    }

    boolean isGiven() {
        return !json.isMissingNode() && !json.isNull();
    }

    /** The entries of a list, the values of an object, or else the value itself. */
    List<Written> entries() {
        if (json.isObject()) {
            return json.propertyStream()
                    .filter(member -> !member.getKey().startsWith(TreeBuilder.TAG_OF))
                    .map(member -> get(member.getKey()))
                    .toList();
        }
        return json.isArray()
                ? IntStream.range(0, json.size())
                        .mapToObj(i -> new Written(field.index(i), json.get(i), folder))
                        .toList()
                : Stream.of(this).filter(Written::isGiven).toList();
    }
}
