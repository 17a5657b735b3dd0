package io.etcdadmission.apiserver.patch;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.NullNode;
import com.github.fge.jsonpatch.JsonPatch;
import com.github.fge.jsonpatch.JsonPatchException;
import java.io.IOException;
import java.util.Optional;

/**
 * One step of a JSON patch. Like Kubernetes, it is more lenient than the RFC: a negative index counts from the end, and
 * an absent member reads as null.
 */
record PatchStep(String op, String path, String from, JsonNode value) {
    /** Parses a step, or returns empty if the step is malformed. */
    static Optional<PatchStep> of(JsonNode json) {
        String op = json.path("op").asText();
        boolean isWhole = isPointer(json.path("path"))
                && switch (op) {
                    case "add", "replace", "test" -> json.has("value");
                    case "copy", "move" -> isPointer(json.path("from"));
                    default -> op.equals("remove");
                };
        return isWhole
                ? Optional.of(new PatchStep(
                        op, json.get("path").asText(), json.path("from").asText(), json.path("value")))
                : Optional.empty();
    }

    private static boolean isPointer(JsonNode json) {
        return json.isTextual() && (json.asText().isEmpty() || json.asText().startsWith("/"));
    }

    /** Returns the value that a copy or a move would take from the object. */
    JsonNode sourceIn(JsonNode object) {
        JsonPointer source = resolved(from, object, false);
        return isAbsentMember(source, object) ? NullNode.instance : object.at(source);
    }

    JsonNode applyTo(JsonNode object) throws JsonPatchException {
        if (op.equals("copy") || op.equals("move")) {
            JsonNode source = sourceIn(object);
            if (source.isMissingNode()) {
                throw new JsonPatchException("nothing to take");
            }
            JsonNode rest = op.equals("move") ? strictly("remove", resolved(from, object, false), object) : object;
            return new PatchStep("add", path, "", source).applyTo(rest);
        }
        JsonPointer target = resolved(path, object, op.equals("add"));
        boolean isAbsent = isAbsentMember(target, object);
        if (isAbsent && op.equals("test") && value.isNull()) {
            return object;
        }
        return strictly(isAbsent && op.equals("replace") ? "add" : op, target, object);
    }

    private JsonNode strictly(String verb, JsonPointer target, JsonNode object) throws JsonPatchException {
        ArrayNode patch = JsonNodeFactory.instance.arrayNode();
        patch.addObject()
                .put("op", verb)
                .put("path", target.toString())
                .set("value", value.isMissingNode() ? null : value);
        try {
            return JsonPatch.fromJson(patch).apply(object);
        } catch (IOException | ClassCastException e) {
            throw new JsonPatchException("not a place in the object", e);
        }
    }

    private static boolean isAbsentMember(JsonPointer pointer, JsonNode object) {
        return !pointer.matches()
                && object.at(pointer.head()).isObject()
                && object.at(pointer).isMissingNode();
    }

    // An insertion has one more place than the list has entries, so -1 appends.
    private static JsonPointer resolved(String path, JsonNode object, boolean isInsertion) {
        StringBuilder resolved = new StringBuilder();
        JsonNode node = object;
        String[] steps = path.split("/", -1);
        for (int i = 1; i < steps.length; i++) {
            String step = steps[i];
            if (node.isArray() && step.matches("-\\d{1,9}")) {
                int places = node.size() + (isInsertion && i == steps.length - 1 ? 1 : 0);
                step = Integer.toString(places + Integer.parseInt(step));
            }
            resolved.append('/').append(step);
            node = node.at("/" + step);
            if (node.isMissingNode() && i < steps.length - 1) {
                // The path does not exist, so its remaining steps need not be resolved.
                return JsonPointer.compile(resolved + "/-");
            }
        }
        return JsonPointer.compile(resolved.toString());
    }
}
