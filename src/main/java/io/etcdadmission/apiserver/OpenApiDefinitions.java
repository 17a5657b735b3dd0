package io.etcdadmission.apiserver;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.function.Consumer;
import org.apache.commons.lang3.StringUtils;

/** The named schemas of one OpenAPI document. A reference can only be had together with what it refers to. */
final class OpenApiDefinitions {
    static final String KIND_EXTENSION = "x-kubernetes-group-version-kind";

    private final Schemas schemas;
    private final boolean isV3;
    private final ObjectNode definitions = JsonNodeFactory.instance.objectNode();

    OpenApiDefinitions(Schemas schemas, boolean isV3) {
        this.schemas = schemas;
        this.isV3 = isV3;
    }

    ObjectNode all() {
        return definitions;
    }

    static ObjectNode kindOf(Resource<?> resource, String kind) {
        return JsonNodeFactory.instance
                .objectNode()
                .put("group", resource.group())
                .put("version", resource.version())
                .put("kind", kind);
    }

    ObjectNode referToObject(Resource<?> resource) {
        return referToKind(
                resource, resource.kind(), definition -> describeStruct(schemas.typeOf(resource), definition));
    }

    ObjectNode referToList(Resource<?> resource) {
        return referToKind(resource, resource.kind() + "List", definition -> {
            definition
                    .put("description", "A list of " + resource.plural() + ".")
                    .putArray("required")
                    .add("items");
            ObjectNode properties = definition.withObjectProperty("properties");
            properties.set("metadata", schemaOf(schemas.listMetadata()));
            properties.putObject("items").put("type", "array").set("items", referToObject(resource));
        });
    }

    private ObjectNode referToKind(Resource<?> resource, String kind, Consumer<ObjectNode> describe) {
        String group = StringUtils.reverseDelimited(resource.group(), '.');
        return refer(group + "." + resource.version() + "." + kind, definition -> {
            ObjectNode properties = definition.putObject("properties");
            properties
                    .putObject("apiVersion")
                    .put("type", "string")
                    .put("description", "Always " + resource.apiVersion() + ".");
            properties.putObject("kind").put("type", "string").put("description", "Always " + kind + ".");
            describe.accept(definition);
            definition.putArray(KIND_EXTENSION).add(kindOf(resource, kind));
        });
    }

    private ObjectNode refer(String name, Consumer<ObjectNode> describe) {
        if (!definitions.has(name)) {
            // Entered before it is described, as a type may contain itself.
            describe.accept(definitions.putObject(name).put("type", "object"));
        }
        return definitions.objectNode().put("$ref", (isV3 ? "#/components/schemas/" : "#/definitions/") + name);
    }

    private void describeStruct(JavaType type, ObjectNode definition) {
        describe(definition, Schemas.descriptionOf(type));
        schemas.membersOf(type).forEach((name, member) -> {
            ObjectNode schema = schemaOf(member.type());
            if (isV3 && schema.has("$ref")) {
                // Version 3 ignores whatever stands beside a reference.
                schema = definition
                        .objectNode()
                        .set("allOf", definition.arrayNode().add(schema));
            }
            describe(schema, member.description());
            definition.withObjectProperty("properties").set(name, schema);
            if (member.isRequired()) {
                definition.withArrayProperty("required").add(name);
            }
        });
    }

    private static void describe(ObjectNode schema, String description) {
        if (!description.isEmpty()) {
            schema.put("description", description);
        }
    }

    private ObjectNode schemaOf(JavaType type) {
        ObjectNode schema = definitions.objectNode();
        return switch (schemas.sortOf(type)) {
            case STRING -> schema.put("type", "string");
            case BOOLEAN -> schema.put("type", "boolean");
            case INT32 -> schema.put("type", "integer").put("format", "int32");
            case INT64 -> schema.put("type", "integer").put("format", "int64");
            case NUMBER -> schema.put("type", "number").put("format", "double");
            case LIST -> schema.put("type", "array").set("items", schemaOf(type.getContentType()));
            case MAP -> schema.put("type", "object").set("additionalProperties", schemaOf(type.getContentType()));
            case FREE -> schema.put("type", "object").put("x-kubernetes-preserve-unknown-fields", true);
            // By the Java name, which no definition in the cluster's merged document has.
            case STRUCT ->
                refer(type.toCanonical().replaceAll("[^\\w.]", ""), definition -> describeStruct(type, definition));
        };
    }
}
