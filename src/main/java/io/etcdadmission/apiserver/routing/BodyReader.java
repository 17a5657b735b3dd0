package io.etcdadmission.apiserver.routing;

import static io.etcdadmission.text.UserText.quoted;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.util.JsonParserDelegate;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.apiserver.ApiError;
import io.etcdadmission.apiserver.ApiObject;
import io.etcdadmission.apiserver.Documents;
import io.etcdadmission.apiserver.FieldCheck;
import io.etcdadmission.apiserver.Resource;
import io.etcdadmission.apiserver.patch.Patch;
import io.etcdadmission.schema.Schemas;
import io.etcdadmission.text.JsonFault;
import io.etcdadmission.text.UserText;
import io.fabric8.kubernetes.api.model.DeleteOptions;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.regex.Pattern;

/** Reads a request's body into its type, under the request's {@code fieldValidation}. */
public record BodyReader(ObjectMapper mapper, Schemas schemas) {
    private static final Pattern JSON = Pattern.compile("(?i)\\s*(application/json\\s*(;.*)?)?");

    static void requireJson(HttpServletRequest request) {
        String type = requireNonNullElse(request.getContentType(), "");
        if (!JSON.matcher(type).matches()) {
            throw new ApiError(
                    415,
                    "UnsupportedMediaType",
                    "the content type is " + quoted(type) + "; send application/json, as kubectl does");
        }
    }

    <T extends ApiObject> T read(InputStream body, Operation<T> operation) throws IOException {
        Resource<T> resource = operation.resource();
        StrayFields strays = new StrayFields(operation);
        ObjectNode json = parseObject(body, strays, "send one " + resource.kind() + " as JSON");
        removeExpected(json, "apiVersion", resource.apiVersion());
        removeExpected(json, "kind", resource.kind());
        FieldCheck check = new FieldCheck(unknown -> strays.accept(unknown::withFix));
        check.apply(json, schemas.of(resource.type()));
        strays.report();
        if (!check.firstMissing().isEmpty()) {
            throw ApiError.invalid(check.firstMissing(), "is required; add it")
                    .about(
                            resource.group(),
                            resource.kind(),
                            json.at("/metadata/name").asText());
        }
        place(json.withObjectProperty("metadata"), operation.call().namespace());
        return resource.defaulted(mapper.treeToValue(json, resource.type()));
    }

    JsonNode readPatch(InputStream body, Operation<?> operation) {
        StrayFields strays = new StrayFields(operation);
        JsonNode patch = parse(body, strays, "send the patch as JSON");
        strays.report();
        return patch;
    }

    /** Applies the patch, and reads the result like a request body, so that the same limits apply. */
    <T extends ApiObject> T patched(T stored, Patch patch, Operation<T> operation) {
        Resource<T> resource = operation.resource();
        try {
            ObjectNode json = mapper.valueToTree(stored);
            // Fields that were stored under another schema are not this caller's fault, even under Strict.
            new FieldCheck(unknown -> {}).apply(json, schemas.of(resource.type()));
            JsonNode base = mapper.readTree(mapper.writeValueAsBytes(
                    Documents.of(resource.apiVersion(), resource.kind()).setAll(json)));
            return read(new ByteArrayInputStream(mapper.writeValueAsBytes(patch.applyTo(base))), operation);
        } catch (ApiError e) {
            throw e.code() == HttpServletResponse.SC_BAD_REQUEST
                    ? ApiError.invalid("patch", String.valueOf(e.getMessage()))
                    : e;
        } catch (IOException | UncheckedIOException tooDeep) {
            throw ApiError.invalid("patch", "the result is nested too deeply; flatten it");
        }
    }

    /** Reads the DeleteOptions from the body, which may be empty. */
    DeleteOptions readDeleteOptions(InputStream body, Operation<?> operation) throws IOException {
        byte[] bytes = body.readAllBytes();
        if (bytes.length == 0) {
            return new DeleteOptions();
        }
        requireJson(operation.exchange().request());
        StrayFields strays = new StrayFields(operation);
        ObjectNode json =
                parseObject(new ByteArrayInputStream(bytes), strays, "send DeleteOptions as JSON, or nothing");
        removeExpected(json, "kind", "DeleteOptions");
        new FieldCheck(unknown -> strays.accept(unknown::withFix)).apply(json, schemas.of(DeleteOptions.class));
        strays.report();
        return mapper.treeToValue(json, DeleteOptions.class);
    }

    private ObjectNode parseObject(InputStream body, StrayFields strays, String fix) {
        if (parse(body, strays, fix) instanceof ObjectNode object) {
            return object;
        }
        throw ApiError.badRequest("the body is not a JSON object; " + fix);
    }

    private JsonNode parse(InputStream body, StrayFields strays, String fix) {
        try (JsonParser parser = new DuplicateKeys(new FiniteNumbers(mapper.createParser(body)), strays)) {
            JsonNode json = mapper.readTree(parser);
            if (json == null) {
                throw ApiError.badRequest("the body is empty; " + fix);
            }
            if (json.isContainerNode() && parser.nextToken() != null) {
                throw ApiError.badRequest("more JSON follows the first object; " + fix);
            }
            return json;
        } catch (IOException e) {
            JsonFault fault = JsonFault.of(e).orElse(new JsonFault("the body is not JSON text", false));
            throw ApiError.badRequest(fault.problem() + "; " + fault.fixOr(fix));
        }
    }

    private static void removeExpected(ObjectNode json, String member, String expected) {
        JsonNode stated = json.remove(member);
        if (stated != null
                && !stated.isNull()
                && !stated.equals(json.textNode(""))
                && !stated.asText().equals(expected)) {
            throw ApiError.badRequest(member + " is " + UserText.describe(stated) + "; this path takes " + expected);
        }
    }

    private static void place(ObjectNode metadata, String namespace) {
        String stated = metadata.path("namespace").asText("");
        if (namespace.isEmpty()) {
            metadata.remove("namespace");
        } else if (stated.isEmpty() || stated.equals(namespace)) {
            metadata.put("namespace", namespace);
        } else {
            throw ApiError.badRequest("metadata.namespace is " + quoted(stated) + ", but the path names "
                    + quoted(namespace) + "; make them agree");
        }
    }

    /** Refuses a number too large for a double, as Go does. Jackson would read infinity, and write that as a string. */
    private static final class FiniteNumbers extends JsonParserDelegate {
        FiniteNumbers(JsonParser parser) {
            super(parser);
        }

        @Override
        public double getDoubleValue() throws IOException {
            double value = super.getDoubleValue();
            if (Double.isInfinite(value)) {
                throw new JsonParseException(this, "a number is too large");
            }
            return value;
        }
    }
}
