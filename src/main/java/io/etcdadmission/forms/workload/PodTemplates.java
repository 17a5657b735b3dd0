package io.etcdadmission.forms.workload;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Fields;
import io.etcdadmission.document.Quantities;
import io.etcdadmission.forms.shared.ImageName;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Compares the templates of two versions of a workload, as the API server would store them. */
final class PodTemplates {
    /** What the API server fills in, so that writing it out changes nothing. */
    private static final Map<String, String> DEFAULTS = Map.ofEntries(
            Map.entry("protocol", "TCP"),
            Map.entry("apiVersion", "v1"),
            Map.entry("scheme", "HTTP"),
            Map.entry("dnsPolicy", "ClusterFirst"),
            Map.entry("terminationGracePeriodSeconds", "30"),
            Map.entry("terminationMessagePath", "/dev/termination-log"),
            Map.entry("terminationMessagePolicy", "File"),
            Map.entry("defaultMode", "420"),
            Map.entry("timeoutSeconds", "1"),
            Map.entry("periodSeconds", "10"),
            Map.entry("successThreshold", "1"),
            Map.entry("failureThreshold", "3"));

    private PodTemplates() {}

    /** The first field in which the pods would differ from the stored ones. */
    static Optional<FieldPath> firstChange(Workload stored, Workload changed) {
        FieldPath pod = changed.isPod() ? Fields.SPEC.field("containers") : Fields.TEMPLATE;
        return firstChange(pod, stored, changed, UnaryOperator.identity());
    }

    /** The first field that differs at or below a place. Both values are first brought to one spelling. */
    static Optional<FieldPath> firstChange(
            FieldPath place, Workload stored, Workload changed, UnaryOperator<JsonNode> respell) {
        JsonNode before = respell.apply(stored.document().written(place));
        JsonNode after = respell.apply(changed.document().written(place));
        // A manifest lacks the API server's defaults, so what only the stored object has need not be a removal.
        boolean areAlike = hasDefaults(stored) == hasDefaults(changed);
        return firstAddition(place, before, after)
                .or(() -> areAlike ? firstAddition(place, after, before) : Optional.empty());
    }

    private static boolean hasDefaults(Workload workload) {
        return workload.document().written(workload.podSpec()).has("schedulerName");
    }

    /** The first value of {@code after} that {@code before} does not have. */
    private static Optional<FieldPath> firstAddition(FieldPath field, JsonNode before, JsonNode after) {
        if (after.isObject()) {
            boolean isMap = Set.of("labels", "matchLabels", "annotations", "limits", "requests")
                    .contains(field.leaf());
            return after.propertyStream()
                    .filter(member -> before.has(member.getKey()) || !isDefaultOf(after, member.getKey()))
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

    /** The defaults of {@code imagePullPolicy} and {@code restartPolicy} depend on the fields beside them. */
    private static boolean isDefaultOf(JsonNode object, String key) {
        String value = object.get(key).asText();
        if (key.equals("imagePullPolicy")) {
            ImageName image = ImageName.parse(object.path("image").asText());
            return value.equals(
                    image.tag().equals("latest") || (image.tag() + image.digest()).isEmpty()
                            ? "Always"
                            : "IfNotPresent");
        }
        return key.equals("restartPolicy") && object.has("containers") && value.equals("Always");
    }

    private static boolean isSame(FieldPath field, JsonNode before, JsonNode after) {
        if (after.isNull() || after.isMissingNode() || before.asText().equals(after.asText())) {
            return true;
        }
        // The API server stores no zero values, and respells quantities.
        if (before.isMissingNode() || before.isNull()) {
            if (after.asText().equals(DEFAULTS.get(field.leaf()))
                    && !field.parent().leaf().matches("labels|annotations")) {
                return true;
            }
            return after.isTextual() ? after.asText().isEmpty() : !after.asBoolean();
        }
        return (field.tokens().contains("resources") || field.leaf().equals("sizeLimit"))
                && Quantities.parse(after)
                        .filter(amount -> Quantities.parse(before).equals(Optional.of(amount)))
                        .isPresent();
    }

    /** Whether a manifest's template says the same as one with the API server's defaults. */
    static boolean areAlike(JsonNode stored, JsonNode written) {
        return firstAddition(Fields.TEMPLATE, stored, written).isEmpty();
    }
}
