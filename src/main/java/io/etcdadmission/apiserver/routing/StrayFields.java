package io.etcdadmission.apiserver.routing;

import io.etcdadmission.apiserver.ApiError;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Collects a body's unknown and repeated fields. The first few are listed, and the rest only counted. */
final class StrayFields implements Consumer<Supplier<String>> {
    private static final int MAX_LISTED = 10;

    private final String validation;
    private final Consumer<String> warnings;
    private final List<String> listed = new ArrayList<>();
    private int count;

    StrayFields(Operation<?> operation) {
        validation = operation.query().oneOf("fieldValidation", "Warn", "Strict", "Ignore");
        warnings = operation.call().warnings();
    }

    @Override
    public void accept(Supplier<String> line) {
        if (++count <= MAX_LISTED) {
            listed.add(line.get());
        }
    }

    /** Refuses the request, warns or does nothing, as its {@code fieldValidation} asks. */
    void report() {
        if (count > MAX_LISTED) {
            listed.add((count - MAX_LISTED) + " more fields are unknown or repeated");
        }
        if (validation.equals("Strict") && count > 0) {
            throw ApiError.badRequest("strict decoding error: " + String.join(", ", listed));
        }
        if (validation.equals("Warn")) {
            listed.forEach(warnings);
        }
    }
}
