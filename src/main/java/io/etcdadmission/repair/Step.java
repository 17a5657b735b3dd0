package io.etcdadmission.repair;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Locale;

/**
 * One operation of a JSON Patch. A list only ever grows at its end.
 *
 * @param path the tokens of a JSON Pointer, not escaped
 * @param value for a move, the member's new name in the same object
 */
public record Step(Op op, List<String> path, JsonNode value) {
    public enum Op {
        ADD,
        REPLACE,
        REMOVE,
        MOVE,
        TEST
    }

    public String leaf() {
        return path.get(path.size() - 1);
    }

    List<String> parentPath() {
        return path.subList(0, path.size() - 1);
    }

    /** The same step, seen from a value that lies this many levels down its path. */
    public Step below(int depth) {
        return new Step(op, path.subList(depth, path.size()), value);
    }

    /** Changes the document in place. */
    public void applyTo(JsonNode root) {
        JsonNode parent = root.at(pointer(parentPath()));
        if (parent instanceof ArrayNode list) {
            switch (op) {
                case ADD -> list.add(value.<JsonNode>deepCopy());
                case REPLACE -> list.set(Integer.parseInt(leaf()), value.<JsonNode>deepCopy());
                case REMOVE -> list.remove(Integer.parseInt(leaf()));
                case MOVE, TEST -> throw new IllegalStateException(op + " changes no list");
            }
            return;
        }
        ObjectNode object = (ObjectNode) parent;
        switch (op) {
            case ADD, REPLACE -> object.set(leaf(), value.deepCopy());
            case REMOVE -> object.remove(leaf());
            case MOVE -> object.set(value.textValue(), object.remove(leaf()));
            case TEST -> throw new IllegalStateException(op + " changes no object");
        }
    }

    ObjectNode toJson() {
        ObjectNode json =
                JsonNodeFactory.instance.objectNode().put("op", op.name().toLowerCase(Locale.ROOT));
        if (op == Op.MOVE) {
            return json.put("from", pointer(path).toString())
                    .put(
                            "path",
                            pointer(parentPath())
                                    .appendProperty(value.textValue())
                                    .toString());
        }
        json.put("path", pointer(path).toString());
        return op == Op.REMOVE ? json : json.set("value", value);
    }

    static JsonPointer pointer(List<String> tokens) {
        return tokens.stream().reduce(JsonPointer.empty(), JsonPointer::appendProperty, JsonPointer::append);
    }
}
