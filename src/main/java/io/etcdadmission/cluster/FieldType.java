package io.etcdadmission.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;

/** The kinds of value that the operator's Go types can hold. */
public enum FieldType {
    STRING,
    BOOLEAN,
    INT32,
    INT64,
    QUANTITY,
    LIST,
    OBJECT;

    /** Whether Go would decode the value, leaving aside what it contains. Null fits every type. */
    boolean accepts(JsonNode value) {
        return value.isNull()
                || value.isMissingNode()
                || switch (this) {
                    case STRING -> value.isTextual();
                    case BOOLEAN -> value.isBoolean();
                    case INT32 -> value.isIntegralNumber() && value.canConvertToInt();
                    case INT64 -> value.isIntegralNumber() && value.canConvertToLong();
                    case QUANTITY -> Quantities.isQuantity(value);
                    case LIST -> value.isArray();
                    case OBJECT -> value.isObject();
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
