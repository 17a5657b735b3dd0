package io.etcdadmission.document;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.etcdadmission.schema.Position;
import io.etcdadmission.schema.Position.Within;
import io.etcdadmission.schema.Schema;
import io.etcdadmission.schema.SchemaWalk;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * Decodes a document as Go would, but goes on after a wrong type. An ill-typed member is left out. A null entry becomes
 * its zero value, and so does an ill-typed entry of a list, which keeps the positions of the others.
 */
class Decoding implements SchemaWalk.Visitor {
    private boolean isWellTyped = true;

    @Override
    public JsonNode misfit(Position position, Schema expected, JsonNode value) {
        if (!value.isNull()) {
            isWellTyped = false;
            wrongType(position, expected, value);
        }
        return value.isNull() || position.within() == Within.LIST ? zeroOf(expected) : MissingNode.getInstance();
    }

    private static JsonNode zeroOf(Schema schema) {
        JsonNodeFactory nodes = JsonNodeFactory.instance;
        return switch (schema.type()) {
            case STRING -> nodes.textNode("");
            case BOOLEAN -> nodes.booleanNode(false);
            case INT32, INT64, NUMBER, CUSTOM -> nodes.numberNode(0);
            case LIST -> nodes.arrayNode();
            case MAP, STRUCT, FREE -> nodes.objectNode();
        };
    }

    void wrongType(Position position, Schema expected, JsonNode value) {}

    boolean isWellTyped() {
        return isWellTyped;
    }

    static void findTypeFaults(Schema schema, JsonNode json, Consumer<TypeFault> report) {
        new SchemaWalk(schema, json, new Decoding() {
            @Override
            void wrongType(Position position, Schema expected, JsonNode value) {
                report.accept(new TypeFault(pathOf(position, FieldPath.ROOT), expected.type(), value));
            }
        });
    }

    /** Reports each unknown member with the schema of its struct. {@code json} is the value at {@code top}. */
    static void findUnknown(Schema schema, JsonNode json, FieldPath top, BiConsumer<FieldPath, Schema> report) {
        new SchemaWalk(schema, json, new Decoding() {
            @Override
            public void unknown(Position position, Schema struct) {
                report.accept(pathOf(position, top), struct);
            }
        });
    }

    /** Whether the value at the path, and each one above it, is absent or has the right type. */
    static boolean isReadable(FieldPath path, Schema root, JsonNode json) {
        Schema schema = root;
        JsonNode value = json;
        for (FieldPath.Step step : path.steps()) {
            schema = schema.child(step.within() == Within.STRUCT ? step.name() : "");
            value = step.from(value);
            if (schema == null || value.isMissingNode() || value.isNull()) {
                return true;
            }
            if (!schema.accepts(value)) {
                return false;
            }
        }
        return true;
    }

    private static FieldPath pathOf(Position position, FieldPath top) {
        Position above = position.parent();
        if (above == null) {
            return top;
        }
        FieldPath parent = pathOf(above, top);
        return switch (position.within()) {
            case STRUCT -> parent.field(position.name());
            case MAP -> parent.key(position.name());
            case LIST -> parent.index(position.index());
        };
    }
}
