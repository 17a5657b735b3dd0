package io.etcdadmission.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Map;

/**
 * Checks JSON against a schema, and makes a version of it that can be bound to the Java model. Binding alone would
 * stop at the first wrong type, while this finds them all. A struct's unknown and null members are left out. The input
 * is never changed, and the result shares every part that needed no change.
 */
public final class SchemaWalk {
    /**
     * Bounds the model's memory, because two bytes of JSON can stand for a Java object a hundred times as large. The
     * largest object that etcd stores has about 60,000 env entries with a name and a value.
     */
    public static final int MAX_STRUCTS = 65_000;

    /** Is told of everything that does not fit the schema, in the order of the document. */
    public interface Visitor {
        /**
         * A value has the wrong type, or an entry of a list or a map is null.
         *
         * @return what takes its place, or a missing node to leave it out of a struct or a map
         */
        JsonNode misfit(Position position, Schema expected, JsonNode value);

        default void unknown(Position position, Schema struct) {}

        /** A required member is absent. */
        default void missing(Position position) {}

        /** Returns what takes the place of an object that may have any members. */
        default JsonNode free(Position position, Schema schema, JsonNode value) {
            return value;
        }
    }

    private final Visitor visitor;
    private final JsonNode result;
    private int structs;

    public SchemaWalk(Schema schema, JsonNode json, Visitor visitor) {
        this.visitor = visitor;
        result = walk(schema, json, Position.ROOT);
    }

    /** Whether binding would build too many objects. The walk then ended early, and has no result. */
    public boolean isTooLarge() {
        return structs > MAX_STRUCTS;
    }

    public JsonNode result() {
        if (isTooLarge()) {
            throw new IllegalStateException("the object is too large to decode");
        }
        return result;
    }

    private JsonNode walk(Schema schema, JsonNode value, Position position) {
        if (isTooLarge()) {
            return value;
        }
        boolean fits = schema.accepts(value);
        JsonNode kept = fits ? value : visitor.misfit(position, schema, value);
        if (!kept.isMissingNode() && (schema.type() == Schema.Type.STRUCT || schema.type() == Schema.Type.CUSTOM)) {
            structs++;
        }
        if (!fits) {
            return kept;
        }
        return switch (schema.type()) {
            case LIST -> entries(schema.entries(), (ArrayNode) value, position);
            case MAP, STRUCT -> members(schema, (ObjectNode) value, position);
            case FREE -> visitor.free(position, schema, value);
            default -> value;
        };
    }

    private JsonNode entries(Schema schema, ArrayNode list, Position position) {
        ArrayNode copy = null;
        for (int i = 0; i < list.size() && !isTooLarge(); i++) {
            JsonNode entry = walk(schema, list.get(i), position.entry(i));
            if (!isSameInstance(entry, list.get(i))) {
                copy = copy != null ? copy : list.arrayNode().addAll(list);
                copy.set(i, entry);
            }
        }
        return copy != null ? copy : list;
    }

    private JsonNode members(Schema schema, ObjectNode object, Position position) {
        ObjectNode copy = null;
        for (Map.Entry<String, JsonNode> member : object.properties()) {
            String name = member.getKey();
            JsonNode value = schema.type() == Schema.Type.MAP
                    ? walk(schema.entries(), member.getValue(), position.key(name))
                    : member(schema, name, member.getValue(), position);
            if (isSameInstance(value, member.getValue())) {
                continue;
            }
            copy = copy != null ? copy : object.objectNode().setAll(object);
            if (value.isMissingNode()) {
                copy.remove(name);
            } else {
                copy.set(name, value);
            }
        }
        for (String name : schema.required()) {
            if (!object.hasNonNull(name)) {
                visitor.missing(position.member(name, false));
            }
        }
        return copy != null ? copy : object;
    }

    private JsonNode member(Schema struct, String name, JsonNode value, Position parent) {
        Schema.Member member = struct.member(name);
        if (member == null) {
            visitor.unknown(parent.member(name, false), struct);
        }
        // Go reads null as absent.
        return member == null || value.isNull()
                ? MissingNode.getInstance()
                : walk(member.schema(), value, parent.member(name, member.isKeptAsWritten()));
    }

    @SuppressWarnings("ReferenceEquality") // equals would walk the whole subtree again at every level
    private static boolean isSameInstance(JsonNode a, JsonNode b) {
        return a == b;
    }
}
