package io.etcdadmission.apiserver;

import static io.etcdadmission.text.UserText.quoted;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.text.Spelling;
import io.etcdadmission.text.UserText;
import java.util.Iterator;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Holds one request's JSON to its type. It removes nulls, which Go reads as absent, and members that are unknown. */
final class FieldCheck {
    // Two bytes of JSON can stand for a Java object fifty times as large.
    private static final int MAX_STRUCTS = 65_000;

    private final Schemas schemas;
    private final Consumer<Supplier<String>> unknownFields;
    private int structs;
    private String missing = "";

    FieldCheck(Schemas schemas, Consumer<Supplier<String>> unknownFields) {
        this.schemas = schemas;
        this.unknownFields = unknownFields;
    }

    /** The first required field that was absent, or empty. A mistyped name is the likelier cause, so it is told first. */
    String missing() {
        return missing;
    }

    /** Returns what the mapper is to bind in place of the value. */
    JsonNode apply(JsonNode value, JavaType type, String path) {
        Schemas.Sort sort = schemas.sortOf(type);
        requireSort(value, sort, path);
        if (value instanceof ArrayNode list) {
            for (int i = 0; i < list.size(); i++) {
                list.set(i, apply(list.get(i), type.getContentType(), path + "[" + i + "]"));
            }
        } else if (sort == Schemas.Sort.MAP) {
            ((ObjectNode) value)
                    .removeNulls()
                    .properties()
                    .forEach(entry -> entry.setValue(apply(
                            entry.getValue(),
                            type.getContentType(),
                            path + "[" + UserText.plain(entry.getKey()) + "]")));
        } else if (sort == Schemas.Sort.STRUCT) {
            applyToStruct((ObjectNode) value, schemas.membersOf(type), path.isEmpty() ? "" : path + ".");
        }
        // The mapper hands over an embedded tree as it is, where it would copy any other.
        return type.hasRawClass(JsonNode.class) ? JsonNodeFactory.instance.pojoNode(value) : value;
    }

    private void applyToStruct(ObjectNode struct, Map<String, Schemas.Member> members, String prefix) {
        if (++structs > MAX_STRUCTS) {
            throw ApiError.badRequest("the body holds more than " + MAX_STRUCTS + " objects; shorten its lists");
        }
        for (Iterator<Map.Entry<String, JsonNode>> entries = struct.properties().iterator(); entries.hasNext(); ) {
            Map.Entry<String, JsonNode> entry = entries.next();
            String name = entry.getKey();
            Schemas.Member member = members.get(name);
            if (member == null) {
                unknownFields.accept(() -> "unknown field " + quoted(prefix + name) + "; "
                        + Spelling.fix(name, members.keySet(), "remove it"));
            }
            if (member == null || entry.getValue().isNull()) {
                entries.remove();
            } else {
                entry.setValue(apply(entry.getValue(), member.type(), prefix + name));
            }
        }
        members.forEach((name, member) -> {
            if (member.isRequired() && !struct.has(name) && missing.isEmpty()) {
                missing = prefix + name;
            }
        });
    }

    private static void requireSort(JsonNode value, Schemas.Sort sort, String path) {
        String expected = switch (sort) {
            case STRING -> value.isTextual() ? "" : "a string, in quotes";
            case BOOLEAN -> value.isBoolean() ? "" : "true or false";
            case INT32 -> value.isInt() ? "" : "a whole number of 32 bits";
            case INT64 -> value.isInt() || value.isLong() ? "" : "a whole number of 64 bits";
            case NUMBER -> value.isNumber() ? "" : "a number";
            case LIST -> value.isArray() ? "" : "a list";
            case MAP, STRUCT, FREE -> value.isObject() ? "" : "an object";
        };
        if (!expected.isEmpty()) {
            throw ApiError.badRequest(path + " is " + UserText.describe(value) + "; write " + expected);
        }
    }
}
