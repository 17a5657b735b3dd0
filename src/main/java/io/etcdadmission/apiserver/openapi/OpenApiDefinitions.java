package io.etcdadmission.apiserver.openapi;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.apiserver.Resource;
import io.etcdadmission.schema.Schema;
import io.etcdadmission.schema.Schemas;
import io.fabric8.kubernetes.api.model.ListMeta;
import java.util.function.Consumer;
import org.apache.commons.lang3.StringUtils;

/** The named schemas of one OpenAPI document. Asking for a reference also adds the schema that it refers to. */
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
                resource, resource.kind(), definition -> describeStruct(schemas.of(resource.type()), definition));
    }

    ObjectNode referToList(Resource<?> resource) {
        return referToKind(resource, resource.kind() + "List", definition -> {
            definition
                    .put("description", "A list of " + resource.plural() + ".")
                    .putArray("required")
                    .add("items");
            ObjectNode properties = definition.withObjectProperty("properties");
            properties.set("metadata", schemaOf(schemas.of(ListMeta.class)));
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
            // The definition is added before it is filled in, as a type may contain itself.
            describe.accept(definitions.putObject(name).put("type", "object"));
        }
        return definitions.objectNode().put("$ref", (isV3 ? "#/components/schemas/" : "#/definitions/") + name);
    }

    private void describeStruct(Schema type, ObjectNode definition) {
        describe(definition, type.description());
        type.members().forEach((name, member) -> {
            ObjectNode schema = schemaOf(member.schema());
            if (isV3 && schema.has("$ref")) {
                // OpenAPI 3 ignores any keyword next to a $ref.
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

    private ObjectNode schemaOf(Schema type) {
        ObjectNode schema = definitions.objectNode();
        return switch (type.type()) {
            case STRING, CUSTOM -> schema.put("type", "string");
            case BOOLEAN -> schema.put("type", "boolean");
            case INT32 -> schema.put("type", "integer").put("format", "int32");
            case INT64 -> schema.put("type", "integer").put("format", "int64");
            case NUMBER -> schema.put("type", "number").put("format", "double");
            case LIST -> schema.put("type", "array").set("items", schemaOf(type.entries()));
            case MAP -> schema.put("type", "object").set("additionalProperties", schemaOf(type.entries()));
            case FREE -> schema.put("type", "object").put("x-kubernetes-preserve-unknown-fields", true);
            // A struct is named after its Java class, so it clashes with nothing in the cluster's merged document.
            case STRUCT ->
                refer(
                        type.javaType().toCanonical().replaceAll("[^\\w.]", ""),
                        definition -> describeStruct(type, definition));
        };
    }
}
