package io.etcdadmission.apiserver;

import static io.etcdadmission.text.UserText.quoted;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.text.JsonFault;
import io.etcdadmission.text.UserText;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads a request's body into its resource's type, under the request's {@code fieldValidation}. */
final class BodyReader {
    private static final Pattern JSON = Pattern.compile("(?i)\\s*(application/json\\s*(;.*)?)?");
    private static final int MAX_LISTED = 10;

    private final ObjectMapper mapper;
    private final Schemas schemas;

    BodyReader(ObjectMapper mapper, Schemas schemas) {
        this.mapper = mapper;
        this.schemas = schemas;
    }

    static void requireJson(HttpServletRequest request) {
        String type = requireNonNullElse(request.getContentType(), "");
        if (!JSON.matcher(type).matches()) {
            throw new ApiError(
                    415,
                    "UnsupportedMediaType",
                    "the content type is " + quoted(type) + "; send application/json, as kubectl does");
        }
    }

    <T extends ApiObject> T read(InputStream body, Resource<T> resource, Call call, Query query) throws IOException {
        String validation = query.oneOf("fieldValidation", "Warn", "Strict", "Ignore");
        Strays strays = new Strays();
        ObjectNode json = parse(body, strays, "send one " + resource.kind() + " as JSON");
        removeExpected(json, "apiVersion", resource.apiVersion());
        removeExpected(json, "kind", resource.kind());
        FieldCheck check = new FieldCheck(schemas, strays);
        check.apply(json, schemas.typeOf(resource), "");
        if (validation.equals("Strict") && !strays.lines().isEmpty()) {
            throw ApiError.badRequest("strict decoding error: " + String.join(", ", strays.lines()));
        }
        if (validation.equals("Warn")) {
            strays.lines().forEach(call.warnings());
        }
        if (!check.missing().isEmpty()) {
            throw ApiError.invalid(check.missing(), "is required; add it")
                    .about(
                            resource.group(),
                            resource.kind(),
                            json.at("/metadata/name").asText());
        }
        place(json.withObjectProperty("metadata"), call.namespace());
        return mapper.treeToValue(json, resource.type());
    }

    private ObjectNode parse(InputStream body, Strays strays, String fix) {
        try (JsonParser parser = new DuplicateKeys(mapper.createParser(body), strays)) {
            JsonNode json = mapper.readTree(parser);
            if (!(json instanceof ObjectNode object)) {
                throw ApiError.badRequest(
                        (json == null ? "the body is empty; " : "the body is not a JSON object; ") + fix);
            }
            if (parser.nextToken() != null) {
                throw ApiError.badRequest("more JSON follows the first object; " + fix);
            }
            return object;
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

    /** Unknown and repeated fields. Past a few they are only counted. */
    private static final class Strays implements Consumer<Supplier<String>> {
        private final List<String> listed = new ArrayList<>();
        private int count;

        @Override
        public void accept(Supplier<String> line) {
            if (++count <= MAX_LISTED) {
                listed.add(line.get());
            }
        }

        List<String> lines() {
            return count <= MAX_LISTED
                    ? listed
                    : Stream.concat(
                                    listed.stream(),
                                    Stream.of((count - MAX_LISTED) + " more fields are unknown or repeated"))
                            .toList();
        }
    }
}
