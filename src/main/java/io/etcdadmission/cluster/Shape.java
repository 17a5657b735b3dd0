package io.etcdadmission.cluster;

import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.introspect.BeanPropertyDefinition;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.Quantity;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The JSON types that a model class expects, all the way down. Binding stops at the first wrong type, whereas a walk
 * over the shape finds them all and lets the rest of the object be judged.
 *
 * @param fields a struct's known fields
 * @param entries the shape of every entry, for a list or a map
 */
record Shape(
        FieldType type, Map<String, Shape> fields, @Nullable Shape entries) {
    private static final Map<Class<?>, FieldType> SCALARS = Map.of(
            String.class, FieldType.STRING,
            boolean.class, FieldType.BOOLEAN,
            Boolean.class, FieldType.BOOLEAN,
            int.class, FieldType.INT32,
            Integer.class, FieldType.INT32,
            Long.class, FieldType.INT64,
            Quantity.class, FieldType.QUANTITY);

    static Shape of(JavaType model, DeserializationConfig config) {
        FieldType scalar = SCALARS.get(model.getRawClass());
        if (scalar != null) {
            return new Shape(scalar, Map.of(), null);
        }
        if (model.isContainerType()) {
            FieldType type = model.isMapLikeType() ? FieldType.OBJECT : FieldType.LIST;
            return new Shape(type, Map.of(), of(model.getContentType(), config));
        }
        Map<String, Shape> fields = new LinkedHashMap<>();
        for (BeanPropertyDefinition property : config.introspect(model).findProperties()) {
            fields.put(property.getName(), of(property.getPrimaryType(), config));
        }
        return new Shape(FieldType.OBJECT, fields, null);
    }

    /** Reports every ill-typed value, in document order. Unknown fields may hold anything. */
    void findFaults(JsonNode value, FieldPath path, Consumer<TypeFault> report) {
        if (!type.accepts(value)) {
            report.accept(new TypeFault(path, type, value));
        } else if (entries != null && value.isArray()) {
            for (int i = 0; i < value.size(); i++) {
                entries.findFaults(value.get(i), path.index(i), report);
            }
        } else {
            for (Map.Entry<String, JsonNode> member : value.properties()) {
                String name = member.getKey();
                Shape shape = child(name);
                if (shape != null) {
                    shape.findFaults(member.getValue(), entries == null ? path.field(name) : path.key(name), report);
                }
            }
        }
    }

    /** Reports each field that its struct lacks, with that struct. What is ill-typed is not looked into. */
    void findUnknown(JsonNode value, FieldPath path, BiConsumer<FieldPath, Shape> report) {
        if (entries != null && type == FieldType.LIST && value.isArray()) {
            for (int i = 0; i < value.size(); i++) {
                entries.findUnknown(value.get(i), path.index(i), report);
            }
        } else if (!fields.isEmpty()) {
            for (Map.Entry<String, JsonNode> member : value.properties()) {
                Shape shape = fields.get(member.getKey());
                if (shape == null) {
                    report.accept(path.field(member.getKey()), this);
                } else {
                    shape.findUnknown(member.getValue(), path.field(member.getKey()), report);
                }
            }
        }
    }

    /** How many structs and quantities binding the value would build. Even a null in a list becomes one. */
    int countStructs(JsonNode value) {
        int count = !fields.isEmpty() || type == FieldType.QUANTITY ? 1 : 0;
        if (entries != null) {
            for (JsonNode entry : value) {
                count += entries.countStructs(entry);
            }
        } else {
            for (Map.Entry<String, JsonNode> member : value.properties()) {
                Shape shape = fields.get(member.getKey());
                count += shape == null ? 0 : shape.countStructs(member.getValue());
            }
        }
        return count;
    }

    /** Whether the value at the path, and each one above it, has the right type. */
    boolean acceptsAlong(FieldPath path, JsonNode root) {
        Shape shape = this;
        JsonNode value = root;
        for (FieldPath.Step step : path.steps()) {
            shape = step instanceof FieldPath.Field field ? shape.fields.get(field.name()) : shape.entries;
            value = step.from(value);
            if (shape == null) {
                return true;
            }
            if (!shape.type.accepts(value)) {
                return false;
            }
        }
        return true;
    }

    /**
     * The value made fit for binding: unknown and ill-typed members are dropped. A null entry becomes its zero value,
     * as does an ill-typed one in a list, which keeps the others' positions. What needs no change is shared.
     */
    JsonNode bindable(JsonNode value) {
        if (value.isNull() || !type.accepts(value)) {
            return type.zero();
        }
        return entries != null && value.isArray() ? entries.bindableEntries(value) : bindableMembers(value);
    }

    private JsonNode bindableEntries(JsonNode list) {
        ArrayNode copy = null;
        for (int i = 0; i < list.size(); i++) {
            JsonNode entry = bindable(list.get(i));
            if (!isSameInstance(entry, list.get(i))) {
                copy = copy != null
                        ? copy
                        : JsonNodeFactory.instance.arrayNode().addAll((ArrayNode) list);
                copy.set(i, entry);
            }
        }
        return copy != null ? copy : list;
    }

    private JsonNode bindableMembers(JsonNode object) {
        ObjectNode copy = null;
        for (Map.Entry<String, JsonNode> member : object.properties()) {
            JsonNode value = bindableMember(member.getKey(), member.getValue());
            if (isSameInstance(value, member.getValue())) {
                continue;
            }
            copy = copy != null ? copy : JsonNodeFactory.instance.objectNode().setAll((ObjectNode) object);
            if (value.isMissingNode()) {
                copy.remove(member.getKey());
            } else {
                copy.set(member.getKey(), value);
            }
        }
        return copy != null ? copy : object;
    }

    private JsonNode bindableMember(String name, JsonNode value) {
        Shape shape = child(name);
        boolean isNullField = entries == null && value.isNull();
        return shape == null || isNullField || !shape.type.accepts(value)
                ? MissingNode.getInstance()
                : shape.bindable(value);
    }

    private @Nullable Shape child(String name) {
        return entries != null ? entries : fields.get(name);
    }

    @SuppressWarnings("ReferenceEquality") // equals would walk the whole subtree again at every level
    private static boolean isSameInstance(JsonNode a, JsonNode b) {
        return a == b;
    }
}
