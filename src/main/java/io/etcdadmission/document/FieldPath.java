package io.etcdadmission.document;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.etcd.Origin;
import io.etcdadmission.schema.Position.Within;
import io.etcdadmission.text.UserText;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A place in an object, printed as Kubernetes prints it: {@code spec.template.env[2].name}, {@code labels[a/b]}. */
public final class FieldPath implements Origin {
    public static final FieldPath ROOT = new FieldPath(null, new Step(Within.STRUCT, "", -1));

    /** One level of a path: an index within a list, or else a name. */
    record Step(Within within, String name, int index) {
        JsonNode from(JsonNode parent) {
            return within == Within.LIST ? parent.path(index) : parent.path(name);
        }

        String token() {
            return within == Within.LIST ? Integer.toString(index) : name;
        }
    }

    private final @Nullable FieldPath parent;
    private final Step last;

    private FieldPath(@Nullable FieldPath parent, Step last) {
        this.parent = parent;
        this.last = last;
    }

    /** Returns the origin as a path. A value that the user did not write belongs to the root of the object. */
    public static FieldPath of(Origin origin) {
        return origin instanceof FieldPath path ? path : ROOT;
    }

    public FieldPath field(String name) {
        return new FieldPath(this, new Step(Within.STRUCT, name, -1));
    }

    public FieldPath key(String key) {
        return new FieldPath(this, new Step(Within.MAP, key, -1));
    }

    public FieldPath index(int index) {
        return new FieldPath(this, new Step(Within.LIST, "", index));
    }

    /** The value at this place, or a missing node. */
    public JsonNode in(JsonNode root) {
        return parent == null ? root : last.from(parent.in(root));
    }

    /** Whether this is the other place, or lies below it. */
    public boolean isWithin(FieldPath other) {
        return equals(other) || (parent != null && parent.isWithin(other));
    }

    /** Returns this path without its list indexes, so that it is the same for every entry of a list. */
    public FieldPath withoutIndexes() {
        if (parent == null) {
            return this;
        }
        FieldPath above = parent.withoutIndexes();
        if (last.within == Within.LIST) {
            return above;
        }
        return above.equals(parent) ? this : new FieldPath(above, last);
    }

    /** The steps from the root as JSON Pointer tokens, not yet escaped. */
    public List<String> tokens() {
        return steps().stream().map(Step::token).toList();
    }

    /** The place that holds this one. The root is its own parent. */
    public FieldPath parent() {
        return parent == null ? this : parent;
    }

    /** The last step's name, key or index. */
    public String leaf() {
        return last.token();
    }

    List<Step> steps() {
        if (parent == null) {
            return new ArrayList<>();
        }
        List<Step> steps = parent.steps();
        steps.add(last);
        return steps;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof FieldPath path && last.equals(path.last) && Objects.equals(parent, path.parent);
    }

    @Override
    public int hashCode() {
        return 31 * Objects.hashCode(parent) + last.hashCode();
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder();
        for (Step step : steps()) {
            String token = UserText.plain(step.token());
            if (step.within == Within.STRUCT) {
                text.append(text.isEmpty() ? "" : ".").append(token);
            } else {
                text.append('[').append(token).append(']');
            }
        }
        return text.toString();
    }
}
