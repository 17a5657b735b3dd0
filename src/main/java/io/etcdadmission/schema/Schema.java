package io.etcdadmission.schema;

import com.fasterxml.jackson.annotation.JsonClassDescription;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The JSON that one Java type stands for. {@link Schemas} makes these. A struct may contain itself, so instances are
 * compared by identity.
 */
public final class Schema {
    public enum Type {
        STRING,
        BOOLEAN,
        INT32,
        INT64,
        NUMBER,
        /** A single value that its own test accepts, such as a quantity. */
        CUSTOM,
        LIST,
        MAP,
        /** An object with known members. */
        STRUCT,
        /** An object with any members, such as a {@link JsonNode}. */
        FREE
    }

    /**
     * One member of a struct.
     *
     * @param description empty when it has none
     * @param isKeptAsWritten whether the Java member holds raw JSON, which the schema only describes
     */
    public record Member(Schema schema, String description, boolean isRequired, boolean isKeptAsWritten) {}

    private final Type type;
    private final JavaType javaType;
    private final Predicate<JsonNode> customTest;
    private final Map<String, Member> members = new LinkedHashMap<>();
    private final List<String> required = new ArrayList<>();
    private @Nullable Schema entries;

    Schema(Type type, JavaType javaType, Predicate<JsonNode> customTest) {
        this.type = type;
        this.javaType = javaType;
        this.customTest = customTest;
    }

    void add(String name, Member member) {
        members.put(name, member);
        if (member.isRequired()) {
            required.add(name);
        }
    }

    void setEntries(Schema schema) {
        entries = schema;
    }

    public Type type() {
        return type;
    }

    public JavaType javaType() {
        return javaType;
    }

    public String description() {
        JsonClassDescription description = javaType.getRawClass().getAnnotation(JsonClassDescription.class);
        return description == null ? "" : description.value();
    }

    /** The members of a struct. Empty for any other type. */
    public Map<String, Member> members() {
        return Collections.unmodifiableMap(members);
    }

    @Nullable
    Member member(String name) {
        return members.get(name);
    }

    List<String> required() {
        return required;
    }

    /** The schema of every entry of a list or a map. */
    public Schema entries() {
        return Objects.requireNonNull(entries);
    }

    /** The schema of the member or entry with this name. Null when there can be none. */
    public @Nullable Schema child(String name) {
        Member member = members.get(name);
        return member == null ? entries : member.schema();
    }

    /** Whether the value has this type. What it contains is not looked at, and null has no type. */
    public boolean accepts(JsonNode value) {
        return switch (type) {
            case STRING -> value.isTextual();
            case BOOLEAN -> value.isBoolean();
            case INT32 -> value.isIntegralNumber() && value.canConvertToInt();
            case INT64 -> value.isIntegralNumber() && value.canConvertToLong();
            case NUMBER -> value.isNumber();
            case CUSTOM -> customTest.test(value);
            case LIST -> value.isArray();
            case MAP, STRUCT, FREE -> value.isObject();
        };
    }
}
