package io.etcdadmission.kubeclient;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;

/** A call that failed, in one line that says what to do. */
public final class ApiFailure extends RuntimeException {
    private final transient JsonNode status;

    public ApiFailure(String message) {
        this(message, MissingNode.getInstance());
    }

    ApiFailure(String message, JsonNode status) {
        super(message);
        this.status = status;
    }

    /** The API server's Status, or a missing node when something else answered, or nothing did. */
    public JsonNode status() {
        return status;
    }

    public boolean isNotFound() {
        return status.path("code").asInt() == 404;
    }

    public boolean isForbidden() {
        return status.path("code").asInt() == 403;
    }

    boolean isExpired() {
        return status.path("code").asInt() == 410;
    }
}
