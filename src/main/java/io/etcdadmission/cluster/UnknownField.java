package io.etcdadmission.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.text.Spelling;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;

/** A field that the model lacks, with the means to guess what was meant. */
public final class UnknownField {
    private final FieldPath field;
    private final Shape parent;
    private final Shape spec;

    private UnknownField(FieldPath field, Shape parent, Shape spec) {
        this.field = field;
        this.parent = parent;
        this.spec = spec;
    }

    static void findAll(Shape root, JsonNode object, Consumer<UnknownField> report) {
        Shape spec = Objects.requireNonNull(root.fields().get("spec"));
        // Beside the spec only its own fields count. Other keys there may just hold YAML anchors.
        object.propertyStream()
                .map(Map.Entry::getKey)
                .filter(spec.fields()::containsKey)
                .forEach(name -> report.accept(new UnknownField(FieldPath.ROOT.field(name), root, spec)));
        spec.findUnknown(
                object.path("spec"),
                Fields.SPEC,
                (field, parent) -> report.accept(new UnknownField(field, parent, spec)));
    }

    public FieldPath field() {
        return field;
    }

    /** The known name beside it that it most resembles. */
    public Optional<String> nearMiss() {
        return Spelling.nearest(field.leaf(), parent.fields().keySet());
    }

    /** The shallowest object in the spec that has a field of this name, as after a slip in indentation. */
    public Optional<FieldPath> home() {
        Deque<Map.Entry<FieldPath, Shape>> places = new ArrayDeque<>(List.of(Map.entry(Fields.SPEC, spec)));
        while (!places.isEmpty()) {
            Map.Entry<FieldPath, Shape> place = places.remove();
            Map<String, Shape> fields = place.getValue().fields();
            if (fields.containsKey(field.leaf())) {
                return Optional.of(place.getKey());
            }
            fields.forEach((name, shape) -> places.add(Map.entry(place.getKey().field(name), shape)));
        }
        return Optional.empty();
    }
}
