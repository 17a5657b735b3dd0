package io.etcdadmission.kubeclient;

import com.fasterxml.jackson.databind.JsonNode;

/** An API server, for reading. */
@FunctionalInterface
public interface Api {
    String JSON = "application/json";

    /** Gets the JSON at a path, which includes its query and is already encoded. Fails with an {@link ApiFailure}. */
    JsonNode get(String path, String accept);
}
