package io.etcdadmission.cli.manifest;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.etcdadmission.cluster.FieldPath;
import java.util.Map;

/**
 * A value with the lines of all that it holds.
 *
 * @param line for a member, that of its key
 * @param children by name, or by position in a list
 */
record Located(JsonNode json, int line, Map<String, Located> children) {
    static final Located ABSENT = new Located(MissingNode.getInstance(), 0, Map.of());

    Located at(int otherLine) {
        return new Located(json, otherLine, children);
    }

    /** The line of the field or, if that is not written, of the nearest one above it. */
    int lineOf(FieldPath field) {
        Located place = this;
        for (String token : field.tokens()) {
            Located child = place.children.get(token);
            if (child == null) {
                break;
            }
            place = child;
        }
        return place.line;
    }

    /** The string under that name, or "". */
    String text(String name) {
        return requireNonNullElse(json.path(name).textValue(), "");
    }
}
