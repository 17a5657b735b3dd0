package io.etcdadmission.yaml;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.util.List;
import java.util.Map;

/**
 * A value with its line number and those of everything inside it.
 *
 * @param line where the value starts or, for an object's member, where its key is
 * @param children by name, or by position in a list
 * @param key {@link Span#NONE} unless the value is a member of an object
 */
public record Located(JsonNode json, int line, Map<String, Located> children, Span span, Span key) {
    public static final Located ABSENT = new Located(MissingNode.getInstance(), 0, Map.of());

    public Located(JsonNode json, int line, Map<String, Located> children) {
        this(json, line, children, Span.NONE, Span.NONE);
    }

    Located at(int otherLine, Span otherSpan) {
        return new Located(json, otherLine, children, otherSpan, Span.NONE);
    }

    Located under(Token name) {
        return new Located(json, name.line(), children, span, name.span());
    }

    /** The line of the field or, if that is not written, of the nearest one above it. */
    public int lineOf(List<String> path) {
        return nearest(path).line;
    }

    /** The value of the field or, if that is not written, of the nearest one above it. */
    public Located nearest(List<String> path) {
        Located place = this;
        for (String token : path) {
            Located child = place.children.get(token);
            if (child == null) {
                break;
            }
            place = child;
        }
        return place;
    }

    /** The line that follows so many line breaks of a string. Only a block keeps its lines apart. */
    public int lineAfter(int breaks) {
        return span.style() == Span.Style.BLOCK_SCALAR ? line + 1 + breaks : line;
    }

    /** The string under that name, or "". */
    public String text(String name) {
        return requireNonNullElse(json.path(name).textValue(), "");
    }
}
