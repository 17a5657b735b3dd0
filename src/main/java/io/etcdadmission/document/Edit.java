package io.etcdadmission.document;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;

/**
 * Sets one member of an object that exists.
 *
 * @param path member names from the root
 * @param replaces whether the member is there already
 */
public record Edit(List<String> path, JsonNode value, boolean replaces) {
    /** The edit that puts a value at a field. Parents that are absent or null become part of the value. */
    public static Edit setting(FieldPath field, JsonNode value, JsonNode root) {
        List<String> path = field.tokens();
        JsonNode parent = root;
        int depth = 0;
        while (depth < path.size() - 1 && parent.path(path.get(depth)).isObject()) {
            parent = parent.get(path.get(depth++));
        }
        JsonNode nested = value;
        for (int i = path.size() - 1; i > depth; i--) {
            nested = JsonNodeFactory.instance.objectNode().set(path.get(i), nested);
        }
        return new Edit(path.subList(0, depth + 1), nested, parent.has(path.get(depth)));
    }

    /** Applies the edit, copying only the objects on its path. A JSON Patch would copy the whole document each time. */
    ObjectNode applyTo(ObjectNode root) {
        return applyAt(0, root);
    }

    private ObjectNode applyAt(int depth, ObjectNode parent) {
        String name = path.get(depth);
        ObjectNode copy = parent.objectNode().setAll(parent);
        return copy.set(name, depth == path.size() - 1 ? value : applyAt(depth + 1, (ObjectNode) parent.get(name)));
    }
}
