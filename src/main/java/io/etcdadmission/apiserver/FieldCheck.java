package io.etcdadmission.apiserver;

import static io.etcdadmission.text.UserText.quoted;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.schema.Position;
import io.etcdadmission.schema.Schema;
import io.etcdadmission.schema.SchemaWalk;
import io.etcdadmission.schema.Schemas;
import io.etcdadmission.text.Spelling;
import io.etcdadmission.text.UserText;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Checks JSON against its schema as an API server does: wrong types are refused, and unknown members removed. */
public final class FieldCheck implements SchemaWalk.Visitor {
    /** A JSON member that the schema of its struct does not declare. */
    public record Unknown(Position position, Schema struct) {
        String description() {
            return "unknown field " + quoted(position.toString());
        }

        public String withFix() {
            return description() + "; "
                    + Spelling.fix(position.name(), struct.members().keySet(), "remove it");
        }
    }

    private final Consumer<Unknown> unknownFields;
    private final Consumer<ApiError.Cause> faultsAsWritten;
    private String firstMissing = "";

    /** @param faultsAsWritten takes the wrong types and missing fields within a part that is {@link KeptAsWritten} */
    FieldCheck(Consumer<Unknown> unknownFields, Consumer<ApiError.Cause> faultsAsWritten) {
        this.unknownFields = unknownFields;
        this.faultsAsWritten = faultsAsWritten;
    }

    /** Creates a check that leaves faults in {@link KeptAsWritten} parts to {@link SchemaCheck#require}. */
    public FieldCheck(Consumer<Unknown> unknownFields) {
        this(unknownFields, later -> {});
    }

    /** The same schemas are published as OpenAPI and used to check requests, so the two cannot differ. */
    static Schemas schemasOf(ObjectMapper mapper) {
        return new Schemas(
                mapper,
                Map.of(),
                member -> Optional.ofNullable(member.getAnnotation(KeptAsWritten.class))
                        .map(KeptAsWritten::value));
    }

    /** Changes the JSON so that it can be bound. */
    public void apply(ObjectNode json, Schema schema) {
        SchemaWalk walk = new SchemaWalk(schema, json.objectNode().setAll(json), this);
        if (walk.isTooLarge()) {
            throw ApiError.badRequest(
                    "the body holds more than " + SchemaWalk.MAX_STRUCTS + " objects; shorten its lists");
        }
        json.removeAll().setAll((ObjectNode) walk.result());
    }

    /** The first required field that was absent, or empty. Report unknown fields first, as a typo is the likelier cause. */
    public String firstMissing() {
        return firstMissing;
    }

    @Override
    public JsonNode misfit(Position position, Schema expected, JsonNode value) {
        if (value.isNull() && position.within() == Position.Within.MAP) {
            return MissingNode.getInstance();
        }
        String problem = "is " + UserText.describe(value) + "; write " + inWords(expected);
        if (!position.isKeptAsWritten()) {
            throw ApiError.badRequest(position + " " + problem);
        }
        faultsAsWritten.accept(new ApiError.Cause(position.toString(), problem));
        return value;
    }

    @Override
    public void unknown(Position position, Schema struct) {
        unknownFields.accept(new Unknown(position, struct));
    }

    @Override
    public void missing(Position position) {
        if (position.isKeptAsWritten()) {
            faultsAsWritten.accept(new ApiError.Cause(position.toString(), "is required; add it"));
        } else if (firstMissing.isEmpty()) {
            firstMissing = position.toString();
        }
    }

    @Override
    public JsonNode free(Position position, Schema schema, JsonNode value) {
        // The mapper passes on a tree that is wrapped in a POJO node as it is, but would copy an unwrapped one.
        return position.within() == Position.Within.STRUCT
                        && position.parent() != null
                        && !position.isKeptAsWritten()
                        && schema.javaType().hasRawClass(JsonNode.class)
                ? JsonNodeFactory.instance.pojoNode(value)
                : value;
    }

    private static String inWords(Schema schema) {
        return switch (schema.type()) {
            case STRING, CUSTOM -> "a string, in quotes";
            case BOOLEAN -> "true or false";
            case INT32 -> "a whole number of 32 bits";
            case INT64 -> "a whole number of 64 bits";
            case NUMBER -> "a number";
            case LIST -> "a list";
            case MAP, STRUCT, FREE -> "an object";
        };
    }
}
