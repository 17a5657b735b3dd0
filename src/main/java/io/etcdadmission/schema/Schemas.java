package io.etcdadmission.schema;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.introspect.BeanPropertyDefinition;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.commons.lang3.ClassUtils;

/** Derives schemas from Java types, as a mapper sees them. */
public final class Schemas {
    private static final Map<Class<?>, Schema.Type> SCALARS = Map.of(
            String.class,
            Schema.Type.STRING,
            Boolean.class,
            Schema.Type.BOOLEAN,
            Integer.class,
            Schema.Type.INT32,
            Long.class,
            Schema.Type.INT64,
            Double.class,
            Schema.Type.NUMBER);

    private final ObjectMapper mapper;
    private final Map<Class<?>, Predicate<JsonNode>> customTypes;
    private final Function<AnnotatedMember, Optional<Class<?>>> describedBy;
    private final Map<JavaType, Schema> known = new HashMap<>();

    /**
     * Creates a source of schemas for the mapper's types.
     *
     * @param customTypes classes that are written as a single value, each with the test for such a value
     * @param describedBy for a member that holds raw JSON, the class that describes its content
     */
    public Schemas(
            ObjectMapper mapper,
            Map<Class<?>, Predicate<JsonNode>> customTypes,
            Function<AnnotatedMember, Optional<Class<?>>> describedBy) {
        this.mapper = mapper;
        this.customTypes = customTypes;
        this.describedBy = describedBy;
    }

    public synchronized Schema of(Class<?> type) {
        return of(mapper.constructType(type));
    }

    private Schema of(JavaType javaType) {
        Schema schema = known.get(javaType);
        if (schema != null) {
            return schema;
        }
        Schema.Type type = typeOf(javaType);
        List<BeanPropertyDefinition> properties = type == Schema.Type.STRUCT ? propertiesOf(javaType) : List.of();
        schema = new Schema(
                type == Schema.Type.STRUCT && properties.isEmpty() ? Schema.Type.FREE : type,
                javaType,
                customTypes.getOrDefault(javaType.getRawClass(), value -> false));
        // It is known before it is complete, because a type may contain itself.
        known.put(javaType, schema);
        if (javaType.isContainerType()) {
            schema.setEntries(of(javaType.getContentType()));
        }
        for (BeanPropertyDefinition property : properties) {
            schema.add(property.getName(), memberOf(property));
        }
        return schema;
    }

    private Schema.Type typeOf(JavaType type) {
        Schema.Type scalar = SCALARS.get(ClassUtils.primitiveToWrapper(type.getRawClass()));
        if (scalar != null) {
            return scalar;
        }
        if (customTypes.containsKey(type.getRawClass())) {
            return Schema.Type.CUSTOM;
        }
        if (type.isContainerType()) {
            return type.isMapLikeType() ? Schema.Type.MAP : Schema.Type.LIST;
        }
        if (type.isTypeOrSubTypeOf(JsonNode.class)) {
            return Schema.Type.FREE;
        }
        if (type.isEnumType() || type.getRawClass().getName().startsWith("java.")) {
            throw new IllegalStateException(type.toCanonical()
                    + " has no schema; use a String, boolean, int, long, double, List, Map, record or JsonNode");
        }
        return Schema.Type.STRUCT;
    }

    private List<BeanPropertyDefinition> propertiesOf(JavaType struct) {
        return mapper.getSerializationConfig().introspect(struct).findProperties().stream()
                .filter(BeanPropertyDefinition::couldSerialize)
                .toList();
    }

    private Schema.Member memberOf(BeanPropertyDefinition property) {
        Optional<Class<?>> described = describedBy.apply(property.getAccessor());
        JsonSerialize serialization = property.getAccessor().getAnnotation(JsonSerialize.class);
        boolean isText = serialization != null && serialization.using() == ToStringSerializer.class;
        return new Schema.Member(
                isText
                        ? of(String.class)
                        : of(described.map(mapper::constructType).orElse(property.getPrimaryType())),
                requireNonNullElse(property.getMetadata().getDescription(), ""),
                property.isRequired(),
                described.isPresent());
    }
}
