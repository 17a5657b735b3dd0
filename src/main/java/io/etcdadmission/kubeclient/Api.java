package io.etcdadmission.kubeclient;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.function.ObjIntConsumer;

/** An API server, for reading. */
@FunctionalInterface
public interface Api {
    String JSON = "application/json";

    /** Gets the JSON at a path, which includes its query and is already encoded. Fails with an {@link ApiFailure}. */
    JsonNode get(String path, String accept);

    /** Gets a list. Hands over one item at a time with its size in bytes, and returns at least the list's metadata. */
    default JsonNode list(String path, ObjIntConsumer<ObjectNode> reader) {
        JsonNode list = get(path, JSON);
        list.path("items").forEach(item -> reader.accept((ObjectNode) item, 0));
        return list;
    }
}
