package io.etcdadmission.forms.shared;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.etcd.plan.Spread;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The pods of a cluster's members, as a label selector sees them.
 *
 * @param isUnknown tells the labels that a controller adds with values that cannot be foreseen
 */
public record MemberPods(String namespace, Map<String, String> labels, Predicate<String> isUnknown) {

    /** Describes pods with the labels of a template, and those that their operator writes over them. */
    public static MemberPods of(
            ClusterDocument document, FieldPath template, Map<String, String> added, Predicate<String> isUnknown) {
        Map<String, String> labels = new LinkedHashMap<>(added);
        document.written(template).forEachEntry((key, value) -> labels.putIfAbsent(key, value.asText()));
        return new MemberPods(document.namespace(), labels, isUnknown);
    }

    /** Returns the required and the preferred terms of a {@code podAntiAffinity}. */
    public static List<JsonNode> termsOf(JsonNode antiAffinity) {
        return Stream.concat(
                        antiAffinity
                                .path("requiredDuringSchedulingIgnoredDuringExecution")
                                .valueStream(),
                        antiAffinity
                                .path("preferredDuringSchedulingIgnoredDuringExecution")
                                .valueStream()
                                .map(weighted -> weighted.path("podAffinityTerm")))
                .filter(JsonNode::isObject)
                .toList();
    }

    /** Says whether the {@code affinity} at this field keeps the pods apart, unless something else already does. */
    public Spread spread(ClusterDocument document, FieldPath affinity, boolean isApartAnyway) {
        FieldPath field = affinity.field("podAntiAffinity");
        return new Spread(
                Optional.of(isApartAnyway
                        || termsOf(document.written(field)).stream().anyMatch(this::maySelect)),
                field,
                labels.entrySet().stream().findFirst().map(Object::toString).orElse(""));
    }

    /** Whether an affinity term or a spread constraint may select these pods. */
    public boolean maySelect(JsonNode term) {
        JsonNode selector = term.path("labelSelector");
        JsonNode namespaces = term.path("namespaces");
        return (namespaces.isEmpty()
                        || term.hasNonNull("namespaceSelector")
                        || textsOf(namespaces).contains(namespace))
                && mayMatch(selector);
    }

    /** Whether the pods may have all of these labels. */
    public boolean hasLabels(JsonNode wanted) {
        return wanted.propertyStream()
                .allMatch(label ->
                        mayMatch(label.getKey(), "In", List.of(label.getValue().asText(""))));
    }

    public boolean mayMatch(JsonNode selector) {
        return selector.isObject()
                && hasLabels(selector.path("matchLabels"))
                && selector.path("matchExpressions")
                        .valueStream()
                        .allMatch(expression -> mayMatch(
                                expression.path("key").asText(""),
                                expression.path("operator").asText(""),
                                textsOf(expression.path("values"))));
    }

    private boolean mayMatch(String key, String operator, List<String> values) {
        String value = labels.get(key);
        return isUnknown.test(key)
                || switch (operator) {
                    case "In" -> value != null && values.contains(value);
                    case "NotIn" -> value == null || !values.contains(value);
                    case "DoesNotExist" -> value == null;
                    case "Exists" -> value != null;
                    default -> true;
                };
    }

    private static List<String> textsOf(JsonNode list) {
        return list.valueStream().map(JsonNode::asText).toList();
    }
}
