package io.etcdadmission.apiserver.storage;

import static io.etcdadmission.text.UserText.quoted;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.apiserver.ApiError;
import io.etcdadmission.apiserver.ApiObject;
import io.etcdadmission.apiserver.Resource;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.apache.commons.io.function.IOFunction;

/** Converts objects to and from stored JSON, which has the API version. The resource version comes from the entry. */
final class Codec<T extends ApiObject> {
    // etcd's default limit on a request, less room for the key.
    private static final int MAX_BYTES = 1536 * 1024 - 2048;

    private final Resource<T> resource;
    private final ObjectMapper mapper;
    private final Map<String, IOFunction<JsonNode, T>> readers = new ConcurrentHashMap<>();

    Codec(Resource<T> resource, ObjectMapper mapper) {
        this.resource = resource;
        this.mapper = mapper;
        alsoRead(resource, Function.identity());
    }

    /** Also decodes objects stored in this version, so that a later release can change the version that it stores. */
    <V extends ApiObject> void alsoRead(Resource<V> version, Function<V, T> convert) {
        readers.put(
                version.apiVersion(),
                json -> convert.apply(version.defaulted(mapper.treeToValue(json, version.type()))));
    }

    String encode(T object) {
        ObjectNode json = mapper.createObjectNode()
                .put("apiVersion", resource.apiVersion())
                .put("kind", resource.kind());
        json.setAll(mapper.<ObjectNode>valueToTree(object));
        json.withObjectProperty("metadata").remove("resourceVersion");
        try {
            byte[] bytes = mapper.writeValueAsBytes(json);
            if (bytes.length <= MAX_BYTES) {
                // Check that the JSON can be read back, as one unreadable object would break every list.
                mapper.readTree(bytes);
                return new String(bytes, StandardCharsets.UTF_8);
            }
        } catch (IOException pastTheMappersLimits) {
            // Refused below.
        }
        throw ApiError.tooLarge("the object is too large to store; shorten it to under 1.5 MiB");
    }

    T decode(Store.Entry entry) {
        try {
            if (mapper.readTree(entry.value()) instanceof ObjectNode json
                    && json.path("metadata") instanceof ObjectNode metadata) {
                IOFunction<JsonNode, T> reader =
                        readers.get(json.path("apiVersion").asText());
                if (entry.revision() != Store.ABSENT) {
                    metadata.put("resourceVersion", Long.toString(entry.revision()));
                }
                if (reader != null) {
                    return reader.apply(json.without(List.of("apiVersion", "kind")));
                }
            }
        } catch (IOException ofAnotherShape) {
            // Refused below.
        }
        throw ApiError.internal("what is stored at " + quoted(entry.key()) + " is no " + resource.kind()
                + " that this release knows; use the release that wrote it, or remove that key");
    }

    boolean areEqual(T one, T other) {
        return mapper.valueToTree(one).equals(mapper.valueToTree(other));
    }

    /** Whether the objects are equal in the fields whose change advances the generation. */
    boolean haveEqualIntent(T one, T other) {
        return intentOf(one).equals(intentOf(other));
    }

    private JsonNode intentOf(T object) {
        return mapper.<ObjectNode>valueToTree(object)
                .without(object instanceof ApiObject.WithStatus ? List.of("metadata", "status") : List.of("metadata"));
    }
}
