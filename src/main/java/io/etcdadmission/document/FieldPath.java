package io.etcdadmission.document;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.etcd.Origin;
import io.etcdadmission.schema.Position.Within;
import io.etcdadmission.text.UserText;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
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

    /**
     * A place within a string, such as one flag of a script.
     *
     * @param label what to call it after the name of the field, or nothing
     * @param line how many line breaks stand before it
     */
    public record Excerpt(String label, int offset, int line) {}

    private final @Nullable FieldPath parent;
    private final Step last;
    private final @Nullable Excerpt excerpt;

    private FieldPath(@Nullable FieldPath parent, Step last) {
        this(parent, last, null);
    }

    private FieldPath(@Nullable FieldPath parent, Step last, @Nullable Excerpt excerpt) {
        this.parent = parent;
        this.last = last;
        this.excerpt = excerpt;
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

    /** A place within the string at this field. In all but its name and its line, it stands for the whole string. */
    public FieldPath at(Excerpt place) {
        return new FieldPath(parent, last, place);
    }

    public Optional<Excerpt> excerpt() {
        return Optional.ofNullable(excerpt);
    }

    /** The same place, with another path in place of its first steps. */
    public FieldPath rebased(int steps, FieldPath base) {
        List<Step> all = steps();
        FieldPath moved = all.stream().skip(steps).reduce(base, FieldPath::new, (one, other) -> other);
        return excerpt == null ? moved : moved.at(excerpt);
    }

    /** The field without any {@link Excerpt}. */
    public FieldPath whole() {
        return excerpt == null ? this : new FieldPath(parent, last);
    }

    /** The value at this place, or a missing node. */
    public JsonNode in(JsonNode root) {
        return parent == null ? root : last.from(parent.in(root));
    }

    /** Whether this is the other place, or lies below it. */
    public boolean isWithin(FieldPath other) {
        return equals(other) || whole().equals(other) || (parent != null && parent.isWithin(other));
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
        return above.equals(parent) ? whole() : new FieldPath(above, last);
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
        return other instanceof FieldPath path
                && last.equals(path.last)
                && Objects.equals(excerpt, path.excerpt)
                && Objects.equals(parent, path.parent);
    }

    @Override
    public int hashCode() {
        return 31 * Objects.hashCode(parent) + last.hashCode() + Objects.hashCode(excerpt);
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder();
        List<Step> steps = steps();
        if (excerpt != null && !excerpt.label.isEmpty()) {
            steps.add(new Step(Within.STRUCT, excerpt.label, -1));
        }
        for (Step step : steps.subList(Related.stepsToHide(this, steps.size()), steps.size())) {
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
