package io.etcdadmission.apiserver.patch;

import static io.etcdadmission.text.UserText.quoted;

import com.fasterxml.jackson.databind.JsonNode;
import com.github.fge.jsonpatch.JsonPatchException;
import io.etcdadmission.apiserver.ApiError;
import java.util.ArrayList;
import java.util.List;

/** A JSON patch, applied one operation at a time, so that the one at fault is named and the work is bounded. */
final class StepwisePatch implements Patch {
    // These two are kube-apiserver's limits. Without a limit, a few repeated copies could exhaust the heap.
    private static final int MAX_OPERATIONS = 10_000;
    private static final int MAX_COPIED_CHARACTERS = 3 * 1024 * 1024;
    // The library copies the whole object for each operation.
    private static final long MAX_OPERATIONS_TIMES_CHARACTERS = 500_000_000;

    private final long patchCharacters;
    private final List<PatchStep> operations = new ArrayList<>();

    StepwisePatch(JsonNode written) {

        if (!written.isArray()) {
            throw ApiError.badRequest("the body is not a list of operations; send one, or an object with --type merge");
        }
        if (written.size() > MAX_OPERATIONS) {
            throw ApiError.tooLarge("the patch has more than " + MAX_OPERATIONS + " operations; split it");
        }
        written.forEach(operation -> operations.add(parse(operation)));
        patchCharacters = written.toString().length();
    }

    private PatchStep parse(JsonNode operation) {
        return PatchStep.of(operation)
                .orElseThrow(
                        () -> ApiError.badRequest(
                                "operation " + operations.size()
                                        + " of the patch cannot be read; give it an op, a path that starts with /, and the value or from that the op needs"));
    }

    @Override
    public JsonNode applyTo(JsonNode object) {
        long characters = object.toString().length() + patchCharacters;
        long copied = 0;
        JsonNode patched = object;
        for (int i = 0; i < operations.size(); i++) {
            PatchStep operation = operations.get(i);
            if (operation.op().equals("copy")) {
                copied += operation.sourceIn(patched).toString().length();
            }
            if (copied > MAX_COPIED_CHARACTERS
                    || (characters + copied) * operations.size() > MAX_OPERATIONS_TIMES_CHARACTERS) {
                throw ApiError.tooLarge(
                        "the patch copies too much, or has too many operations for so large an object; split it");
            }
            try {
                patched = operation.applyTo(patched);
            } catch (JsonPatchException e) {
                String problem = operation.op().equals("test") ? "the test fails at " : "it cannot be applied at ";
                throw ApiError.invalid(
                        "patch[" + i + "]",
                        problem + quoted(operation.path()) + "; get the object, and check the paths");
            }
        }
        return patched;
    }
}
