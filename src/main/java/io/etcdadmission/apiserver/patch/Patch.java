package io.etcdadmission.apiserver.patch;

import static io.etcdadmission.text.UserText.quoted;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.github.fge.jsonpatch.JsonPatchException;
import com.github.fge.jsonpatch.mergepatch.JsonMergePatch;
import io.etcdadmission.apiserver.ApiError;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Locale;
import java.util.stream.Stream;

/** A change to an object's JSON, in one of the two forms that need no knowledge of its type. */
public interface Patch {
    enum Type {
        MERGE("application/merge-patch+json"),
        JSON("application/json-patch+json");

        public final String mediaType;

        Type(String mediaType) {
            this.mediaType = mediaType;
        }

        public static Type of(HttpServletRequest request) {
            String stated = requireNonNullElse(request.getContentType(), "");
            String bare = stated.split(";", 2)[0].strip().toLowerCase(Locale.ROOT);
            String fix = bare.startsWith("application/apply-patch")
                    ? "server-side apply is not supported; apply without --server-side"
                    : "the content type is " + quoted(stated) + "; send " + MERGE.mediaType + " or " + JSON.mediaType
                            + ", as kubectl patch does with --type";
            return Stream.of(values())
                    .filter(type -> type.mediaType.equals(bare))
                    .findFirst()
                    .orElseThrow(() -> new ApiError(415, "UnsupportedMediaType", fix));
        }
    }

    JsonNode applyTo(JsonNode object);

    static Patch of(Type type, JsonNode body) {
        if (type == Type.JSON) {
            return new StepwisePatch(body);
        }
        if (!body.isObject()) {
            throw ApiError.badRequest(
                    "the body is not a JSON object; send the fields to change, or a list with --type json");
        }
        return object -> {
            try {
                return JsonMergePatch.fromJson(body).apply(object);
            } catch (JsonPatchException e) {
                throw new IllegalStateException("any object is a merge patch", e);
            }
        };
    }
}
