package io.etcdadmission.apiserver;

import static io.etcdadmission.text.UserText.quoted;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.Status;
import io.fabric8.kubernetes.api.model.StatusDetails;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.springframework.http.MediaType;

/** A refusal, which the caller gets as a Status. The message is one line: the cause, then what to do. */
public final class ApiError extends RuntimeException {
    public record Cause(String field, String message) {}

    private final int code;
    private final String reason;
    private final transient ObjectNode details = JsonNodeFactory.instance.objectNode();

    public ApiError(int code, String reason, String message) {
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

    public static ApiError forbidden(String message) {
        return new ApiError(403, "Forbidden", message);
    }

    public static ApiError forbidden(Target target, String message) {
        return forbidden(message).about(target.group(), target.resource(), target.name());
    }

    /** Returns a 422 error for an invalid field of the object being written. */
    public static ApiError invalid(String field, String message) {
        return invalid(List.of(new Cause(field, message)));
    }

    public static ApiError invalid(List<Cause> causes) {
        String message = causes.stream()
                .map(cause -> cause.field() + ": " + cause.message())
                .collect(joining(", "));
        ApiError error = new ApiError(422, "Invalid", message);
        causes.forEach(cause -> error.addCause("FieldValueInvalid", cause.field(), cause.message()));
        return error;
    }

    /** Passes on what another server, such as a webhook, answered. */
    public static ApiError of(Status status) {
        ApiError error = new ApiError(status.getCode(), status.getReason(), status.getMessage());
        StatusDetails stated = status.getDetails();
        if (stated != null) {
            error.about(stated.getGroup(), stated.getKind(), stated.getName());
            stated.getCauses()
                    .forEach(cause -> error.addCause(cause.getReason(), cause.getField(), cause.getMessage()));
        }
        return error;
    }

    public static ApiError alreadyExists(Resource<?> resource, String name) {
        return new ApiError(409, "AlreadyExists", resource.fullName() + " " + quoted(name) + " already exists")
                .about(resource.group(), resource.plural(), name);
    }

    /** Returns a 409 error. The message starts with Kubernetes' own words, because scripts look for them. */
    public static ApiError conflict(Resource<?> resource, String name, String message) {
        return new ApiError(
                        409,
                        "Conflict",
                        "Operation cannot be fulfilled on " + resource.fullName() + " " + quoted(name) + ": " + message)
                .about(resource.group(), resource.plural(), name);
    }

    public static ApiError expired(long version) {
        return new ApiError(410, "Expired", "resource version " + version + " is too old; list again without one");
    }

    /** Returns a 504 error. The cause uses Kubernetes' own words, because client-go looks for them. */
    public static ApiError futureVersion(long wanted, long current) {
        ApiError error = new ApiError(
                504,
                "Timeout",
                "Too large resource version: " + wanted + ", current: " + current + "; list without one");
        error.addCause("ResourceVersionTooLarge", "", "Too large resource version");
        return error.passing();
    }

    public static ApiError tooLarge(String message) {
        return new ApiError(413, "RequestEntityTooLarge", message);
    }

    public static ApiError unavailable(String message) {
        return new ApiError(503, "ServiceUnavailable", message);
    }

    public static ApiError notFound(String message) {
        return new ApiError(404, "NotFound", message);
    }

    public static ApiError methodNotAllowed(String message) {
        return new ApiError(405, "MethodNotAllowed", message);
    }

    public static ApiError tooManyRequests(String message) {
        return new ApiError(429, "TooManyRequests", message).passing();
    }

    public static ApiError internal(String message) {
        return new ApiError(500, "InternalError", message);
    }

    /** Marks the error as temporary, so that kubectl and client-go retry by themselves. */
    public ApiError passing() {
        details.put("retryAfterSeconds", 1);
        return this;
    }

    /**
     * Names the object that the error is about, unless one is named already. As in Kubernetes, {@code kind} is the kind
     * of an invalid object, and the resource for any other error.
     */
    public ApiError about(String group, String kind, String name) {
        if (details.has("kind")) {
            return this;
        }
        Map.of("group", group, "kind", kind, "name", name).entrySet().stream()
                .filter(member -> !member.getValue().isEmpty())
                .sorted(Map.Entry.comparingByKey())
                .forEach(member -> details.put(member.getKey(), member.getValue()));
        return this;
    }

    private void addCause(String type, String field, String message) {
        details.withArrayProperty("causes")
                .addObject()
                .put("reason", type)
                .put("message", message)
                .put("field", field);
    }

    public int code() {
        return code;
    }

    public boolean isPassing() {
        return details.has("retryAfterSeconds");
    }

    /** Writes the error as the response, for a filter that runs before the API server. */
    public void sendTo(HttpServletResponse response) throws IOException {
        response.setStatus(code);
        response.setContentType(MediaType.APPLICATION_JSON_VALUE);
        response.getOutputStream().write(status().toString().getBytes(StandardCharsets.UTF_8));
    }

    public ObjectNode status() {
        ObjectNode status = Documents.of("v1", "Status");
        status.putObject("metadata");
        status.put("status", "Failure").put("message", getMessage()).put("reason", reason);
        if (!details.isEmpty()) {
            status.set("details", details);
        }
        return status.put("code", code);
    }
}
