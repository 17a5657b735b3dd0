package io.etcdadmission.kubeclient;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;

/** A call that failed, in one line that says what to do. */
public final class ApiFailure extends RuntimeException {
    private final transient JsonNode status;
    private final int httpCode;

    public ApiFailure(String message) {
        this(message, MissingNode.getInstance(), 0);
    }

    ApiFailure(String message, JsonNode status) {
        this(message, status, status.path("code").asInt());
    }

    public ApiFailure(String message, JsonNode status, int httpCode) {
        super(message);
        this.httpCode = httpCode;
        this.status = status;
    }

    /** The API server's Status, or a missing node when something else answered, or nothing did. */
    public JsonNode status() {
        return status;
    }

    /** The code of the answer, or 0 if there was none. For a CRD that is missing, it is 404 with no Status. */
    public int httpCode() {
        return httpCode;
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
