package io.etcdadmission.source.related;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import io.etcdadmission.document.Fields;
import io.etcdadmission.document.Related;
import io.etcdadmission.source.Manifest;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;

/** The PodDisruptionBudgets of the input. */
final class Budgets {
    // By the first label that each asks for, or by "" if it asks for none.
    private final ListMultimap<String, Manifest> byLabel = ArrayListMultimap.create();

    static boolean isOne(Manifest document) {
        return document.kind().equals(Related.BUDGETS.leaf());
    }

    void add(Manifest budget) {
        byLabel.put(
                labelsIn(budget.json().at("/spec/selector/matchLabels"))
                        .findFirst()
                        .orElse(""),
                budget);
    }

    private static Stream<String> labelsIn(JsonNode labels) {
        return labels.propertyStream()
                .map(label -> label.getKey() + "=" + label.getValue().asText());
    }

    /** The nearest budgets that may select such pods. One in another folder counts only if both name the same namespace. */
    Stream<Manifest> near(String file, String namespace, JsonNode labels) {
        SortedMap<Integer, List<Manifest>> byNearness = Stream.concat(Stream.of(""), labelsIn(labels))
                .flatMap(label -> byLabel.get(label).stream())
                .filter(budget -> {
                    String own = budget.text(Fields.NAMESPACE);
                    return (own.isEmpty() || namespace.isEmpty())
                            ? FilenameUtils.getFullPath(budget.file()).equals(FilenameUtils.getFullPath(file))
                            : own.equals(namespace);
                })
                .collect(Collectors.groupingBy(
                        budget -> Nearness.ofFolders(budget.file(), file), TreeMap::new, Collectors.toList()));
        return byNearness.isEmpty()
                ? Stream.empty()
                : byNearness.getOrDefault(byNearness.lastKey(), List.of()).stream();
    }
}
