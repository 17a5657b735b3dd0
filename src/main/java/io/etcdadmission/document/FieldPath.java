package io.etcdadmission.document;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.etcd.Origin;
import io.etcdadmission.text.UserText;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A place in an object, printed as Kubernetes prints it: {@code spec.template.env[2].name}, {@code labels[a/b]}. */
public final class FieldPath implements Origin {
    public static final FieldPath ROOT = new FieldPath(null, new Field(""));

    sealed interface Step {
        JsonNode from(JsonNode parent);
    }

    record Field(String name) implements Step {
        @Override
        public JsonNode from(JsonNode parent) {
            return parent.path(name);
        }
    }

    record Key(String key) implements Step {
        @Override
        public JsonNode from(JsonNode parent) {
            return parent.path(key);
        }
    }

    record Index(int index) implements Step {
        @Override
        public JsonNode from(JsonNode parent) {
            return parent.path(index);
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
        return new FieldPath(this, new Field(name));
    }

    public FieldPath key(String key) {
        return new FieldPath(this, new Key(key));
    }

    public FieldPath index(int index) {
        return new FieldPath(this, new Index(index));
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
        if (last instanceof Index) {
            return above;
        }
        return above.equals(parent) ? this : new FieldPath(above, last);
    }

    /** The steps from the root as JSON Pointer tokens, not yet escaped. */
    public List<String> tokens() {
        return steps().stream().map(FieldPath::token).toList();
    }

    /** The place that holds this one. The root is its own parent. */
    public FieldPath parent() {
        return parent == null ? this : parent;
    }

    /** The last step's name, key or index. */
    public String leaf() {
        return token(last);
    }

    List<Step> steps() {
        if (parent == null) {
            return new ArrayList<>();
        }
        List<Step> steps = parent.steps();
        steps.add(last);
        return steps;
    }

    private static String token(Step step) {
        if (step instanceof Field field) {
            return field.name();
        }
        return step instanceof Key key ? key.key() : Integer.toString(((Index) step).index());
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
            String token = UserText.plain(token(step));
            if (step instanceof Field) {
                text.append(text.isEmpty() ? "" : ".").append(token);
            } else {
                text.append('[').append(token).append(']');
            }
        }
        return text.toString();
    }
}
