package io.etcdadmission.document;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.schema.Schema;
import io.etcdadmission.text.Spelling;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** A field that the model lacks, with the means to guess what was meant. */
public record UnknownField(FieldPath field, Schema parent, Schema spec) {
    static void findAll(Schema root, JsonNode object, Consumer<UnknownField> report) {
        Schema spec = root.child("spec");
        if (spec == null) {
            return;
        }
        // Beside the spec, only names that belong inside it count. Other keys there may just hold YAML anchors.
        object.propertyStream()
                .map(Map.Entry::getKey)
                .filter(spec.members()::containsKey)
                .forEach(name -> report.accept(new UnknownField(FieldPath.ROOT.field(name), root, spec)));
        Decoding.findUnknown(
                spec,
                object.path("spec"),
                Fields.SPEC,
                (field, parent) -> report.accept(new UnknownField(field, parent, spec)));
    }

    /** The known field of the same object whose name is most like this field's. */
    public Optional<String> nearMiss() {
        return Spelling.nearest(field.leaf(), parent.members().keySet());
    }

    /** The shallowest object in the spec that has a field of this name, as after a slip in indentation. */
    public Optional<FieldPath> home() {
        Deque<Map.Entry<FieldPath, Schema>> places = new ArrayDeque<>(List.of(Map.entry(Fields.SPEC, spec)));
        while (!places.isEmpty()) {
            Map.Entry<FieldPath, Schema> place = places.remove();
            Map<String, Schema.Member> members = place.getValue().members();
            if (members.containsKey(field.leaf())) {
                return Optional.of(place.getKey());
            }
            members.forEach(
                    (name, member) -> places.add(Map.entry(place.getKey().field(name), member.schema())));
        }
        return Optional.empty();
    }
}
