package io.etcdadmission.apiserver;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonClassDescription;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.introspect.BeanPropertyDefinition;
import io.fabric8.kubernetes.api.model.ListMeta;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.util.ClassUtils;

/** What JSON a Java type stands for. OpenAPI states it and requests are held to it, so the two cannot differ. */
final class Schemas {
    enum Sort {
        STRING,
        BOOLEAN,
        INT32,
        INT64,
        NUMBER,
        LIST,
        MAP,
        /** An object with known members. */
        STRUCT,
        /** An object with any members, such as a {@link JsonNode}. */
        FREE
    }

    /** The description may be empty. */
    record Member(JavaType type, String description, boolean isRequired, boolean isKeptAsWritten) {}

    private static final Map<Class<?>, Sort> SCALARS = Map.of(
            String.class, Sort.STRING,
            Boolean.class, Sort.BOOLEAN,
            Integer.class, Sort.INT32,
            Long.class, Sort.INT64,
            Double.class, Sort.NUMBER);

    private final ObjectMapper mapper;
    private final Map<JavaType, Map<String, Member>> structs = new ConcurrentHashMap<>();

    Schemas(ObjectMapper mapper) {
        this.mapper = mapper;
    }

    JavaType typeOf(Resource<?> resource) {
        return mapper.constructType(resource.type());
    }

    JavaType listMetadata() {
        return mapper.constructType(ListMeta.class);
    }

    Sort sortOf(JavaType type) {
        Sort scalar = SCALARS.get(ClassUtils.resolvePrimitiveIfNecessary(type.getRawClass()));
        if (scalar != null) {
            return scalar;
        }
        if (type.isContainerType()) {
            return type.isMapLikeType() ? Sort.MAP : Sort.LIST;
        }
        if (type.isTypeOrSubTypeOf(JsonNode.class)) {
            return Sort.FREE;
        }
        if (type.isEnumType() || type.getRawClass().getName().startsWith("java.")) {
            throw new IllegalStateException(type.toCanonical()
                    + " has no schema; use a String, boolean, int, long, double, List, Map, record or JsonNode");
        }
        return membersOf(type).isEmpty() ? Sort.FREE : Sort.STRUCT;
    }

    Map<String, Member> membersOf(JavaType struct) {
        return structs.computeIfAbsent(struct, type -> {
            Map<String, Member> members = new LinkedHashMap<>();
            for (BeanPropertyDefinition property :
                    mapper.getSerializationConfig().introspect(type).findProperties()) {
                if (property.couldSerialize()) {
                    String description =
                            requireNonNullElse(property.getMetadata().getDescription(), "");
                    KeptAsWritten kept = property.getAccessor().getAnnotation(KeptAsWritten.class);
                    JavaType shape = kept == null ? property.getPrimaryType() : mapper.constructType(kept.value());
                    members.put(
                            property.getName(), new Member(shape, description, property.isRequired(), kept != null));
                }
            }
            return members;
        });
    }

    static String descriptionOf(JavaType type) {
        JsonClassDescription description = type.getRawClass().getAnnotation(JsonClassDescription.class);
        return description == null ? "" : description.value();
    }
}
