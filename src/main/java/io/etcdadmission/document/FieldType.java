package io.etcdadmission.document;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import io.etcdadmission.schema.Schema;

/** The kinds of value that the operator's Go types can hold. */
public enum FieldType {
    STRING,
    BOOLEAN,
    INT32,
    INT64,
    QUANTITY,
    LIST,
    OBJECT;

    static FieldType of(Schema schema) {
        return switch (schema.type()) {
            case STRING -> STRING;
            case BOOLEAN -> BOOLEAN;
            case INT32 -> INT32;
            case INT64 -> INT64;
            case NUMBER, CUSTOM -> QUANTITY;
            case LIST -> LIST;
            case MAP, STRUCT, FREE -> OBJECT;
        };
    }

    /** What Go leaves in a list or map entry that is null. */
    JsonNode zero() {
        JsonNodeFactory nodes = JsonNodeFactory.instance;
        return switch (this) {
            case STRING -> nodes.textNode("");
            case BOOLEAN -> nodes.booleanNode(false);
            case INT32, INT64, QUANTITY -> nodes.numberNode(0);
            case LIST -> nodes.arrayNode();
            case OBJECT -> nodes.objectNode();
        };
    }
}
