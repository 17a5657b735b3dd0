package io.etcdadmission.apiserver;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Map;

/** A refusal, which the caller gets as a Status. The message is one line: the cause, then what to do. */
public final class ApiError extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int code;
    private final String reason;
    private final transient ObjectNode details = JsonNodeFactory.instance.objectNode();

    ApiError(int code, String reason, String message) {
        super(message, null, false, false);
        this.code = code;
        this.reason = reason;
    }

    public static ApiError badRequest(String message) {
        return new ApiError(400, "BadRequest", message);
    }

    public static ApiError unauthorized(String message) {
        return new ApiError(401, "Unauthorized", message);
    }

    public static ApiError forbidden(Target target, String message) {
        return new ApiError(403, "Forbidden", message).about(target.group(), target.resource(), target.name());
    }

    /** Of a field of the object that is being written. */
    public static ApiError invalid(String field, String message) {
        ApiError error = new ApiError(422, "Invalid", field + ": " + message);
        error.details
                .putArray("causes")
                .addObject()
                .put("reason", "FieldValueInvalid")
                .put("message", message)
                .put("field", field);
        return error;
    }

    public static ApiError unavailable(String message) {
        return new ApiError(503, "ServiceUnavailable", message);
    }

    static ApiError notFound(String message) {
        return new ApiError(404, "NotFound", message);
    }

    static ApiError methodNotAllowed(String message) {
        return new ApiError(405, "MethodNotAllowed", message);
    }

    static ApiError tooManyRequests(String message) {
        return new ApiError(429, "TooManyRequests", message).passing();
    }

    static ApiError internal(String message) {
        return new ApiError(500, "InternalError", message);
    }

    /** Makes kubectl and client-go try again by themselves. */
    public ApiError passing() {
        details.put("retryAfterSeconds", 1);
        return this;
    }

    /** Kubernetes gives an invalid object's kind here, and otherwise its resource. */
    ApiError about(String group, String kind, String name) {
        Map.of("group", group, "kind", kind, "name", name).entrySet().stream()
                .filter(member -> !member.getValue().isEmpty())
                .sorted(Map.Entry.comparingByKey())
                .forEach(member -> details.put(member.getKey(), member.getValue()));
        return this;
    }

    int code() {
        return code;
    }

    boolean isPassing() {
        return details.has("retryAfterSeconds");
    }

    ObjectNode status() {
        ObjectNode status = Documents.of("v1", "Status");
        status.putObject("metadata");
        status.put("status", "Failure").put("message", getMessage()).put("reason", reason);
        if (!details.isEmpty()) {
            status.set("details", details);
        }
        return status.put("code", code);
    }
}
