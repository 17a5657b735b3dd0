package io.etcdadmission.forms.kstone;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.FieldPath;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Fields of a template that are newer than the operator (Kubernetes 1.21) or its TApp controller (1.14). */
final class DroppedFields {
    /** The dropped fields inside those parts of the template that otherwise reach a pod. */
    static final Set<String> IN_PODS =
            Set.of("claims", "fileKeyRef", "matchLabelKeys", "mismatchLabelKeys", "namespaceSelector");

    private static final List<String> IN_TERMS = List.of("matchLabelKeys", "mismatchLabelKeys", "namespaceSelector");
    private static final List<FieldPath> ELSEWHERE = List.of(
            KstoneFields.RESOURCES.field("claims"),
            KstoneFields.CLAIM.field("dataSourceRef"),
            KstoneFields.CLAIM.field("volumeAttributesClassName"));

    private DroppedFields() {}

    /** Returns the dropped fields that an object sets, except {@code topologySpreadConstraints}. */
    static List<FieldPath> in(ClusterDocument document) {
        List<FieldPath> fields = new ArrayList<>(ELSEWHERE);
        for (String kind : List.of("podAffinity", "podAntiAffinity")) {
            terms(document, kind).forEach(term -> IN_TERMS.forEach(name -> fields.add(term.field(name))));
        }
        fields.removeIf(field -> isUnset(document.written(field)));
        return fields;
    }

    /** The required and preferred terms of {@code podAffinity} or {@code podAntiAffinity}. */
    static List<FieldPath> terms(ClusterDocument document, String kind) {
        FieldPath required = KstoneFields.AFFINITY.field(kind).field("requiredDuringSchedulingIgnoredDuringExecution");
        FieldPath preferred =
                KstoneFields.AFFINITY.field(kind).field("preferredDuringSchedulingIgnoredDuringExecution");
        return Stream.concat(
                        IntStream.range(0, document.written(required).size()).mapToObj(required::index),
                        IntStream.range(0, document.written(preferred).size())
                                .mapToObj(i -> preferred.index(i).field("podAffinityTerm")))
                .toList();
    }

    private static boolean isUnset(JsonNode value) {
        return ClaimChange.isAbsent(value) || (value.isArray() && value.isEmpty());
    }
}
