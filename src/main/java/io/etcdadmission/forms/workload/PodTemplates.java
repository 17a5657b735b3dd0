package io.etcdadmission.forms.workload;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.cluster.FieldPath;
import io.etcdadmission.cluster.Fields;
import io.etcdadmission.cluster.Quantities;
import io.etcdadmission.compatibility.Internal;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Tells whether a change to a workload makes new pods. */
@Internal
public final class PodTemplates {
    private PodTemplates() {}

    /** The first field in which the pods would differ from the stored ones. */
    public static Optional<FieldPath> firstChange(Workload stored, Workload changed) {
        FieldPath pod = changed.isPod() ? Fields.SPEC.field("containers") : Fields.TEMPLATE;
        JsonNode before = stored.document().written(pod);
        JsonNode after = changed.document().written(pod);
        // A manifest lacks the API server's defaults, so what only the stored object has need not be a removal.
        boolean areAlike = hasDefaults(stored) == hasDefaults(changed);
        return firstAddition(pod, before, after)
                .or(() -> areAlike ? firstAddition(pod, after, before) : Optional.empty());
    }

    private static boolean hasDefaults(Workload workload) {
        return workload.document().written(workload.podSpec()).has("schedulerName");
    }

    /** The first value of {@code after} that {@code before} does not have. */
    private static Optional<FieldPath> firstAddition(FieldPath field, JsonNode before, JsonNode after) {
        if (after.isObject()) {
            boolean isMap =
                    Set.of("labels", "annotations", "limits", "requests").contains(field.leaf());
            return after.propertyStream()
                    .flatMap(member -> firstAddition(
                            isMap ? field.key(member.getKey()) : field.field(member.getKey()),
                            before.path(member.getKey()),
                            member.getValue())
                            .stream())
                    .findFirst();
        }
        if (after.isArray()) {
            // Applying a manifest replaces a list of strings, but keeps the objects that others added to a list.
            if (after.size() > before.size()
                    || (after.size() < before.size() && after.path(0).isTextual())) {
                return Optional.of(field);
            }
            return IntStream.range(0, after.size())
                    .boxed()
                    .flatMap(i -> firstAddition(field.index(i), before.path(i), after.get(i)).stream())
                    .findFirst();
        }
        return isSame(field, before, after) ? Optional.empty() : Optional.of(field);
    }

    private static boolean isSame(FieldPath field, JsonNode before, JsonNode after) {
        if (after.isNull() || before.asText().equals(after.asText())) {
            return true;
        }
        // The API server stores no zero values, and respells quantities.
        if (before.isMissingNode() || before.isNull()) {
            return after.isTextual() ? after.asText().isEmpty() : !after.asBoolean();
        }
        return (field.tokens().contains("resources") || field.leaf().equals("sizeLimit"))
                && Quantities.parse(after)
                        .filter(amount -> Quantities.parse(before).equals(Optional.of(amount)))
                        .isPresent();
    }
}
