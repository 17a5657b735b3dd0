package io.etcdadmission.source.helm;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Sets;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.report.Place;
import io.etcdadmission.source.Manifest;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;

/**
 * Finds the value behind a field of a rendered object. A template can do anything with a value, so this looks for one
 * that the field spells out, and settles for the release if several could be meant.
 */
record ValueTrace(HelmRelease release, Manifest document, Manifest rendered) {
    /** A shorter value, such as 3 or true, may well stand in the field by chance. */
    private static final int TELLING_LENGTH = 3;

    private static final Pattern LARGE_NUMBER = Pattern.compile("\\d(?:\\.\\d{1,20})?e\\+\\d\\d");
    private static final Pattern BETWEEN_WORDS = Pattern.compile("[^A-Za-z]++|(?<=[a-z])(?=[A-Z])");
    private static final Set<String> COMMON_WORDS =
            Set.of("", "etcd", "name", "value", "spec", "template", "container", "env", "arg", "command");

    private record Leaf(Values layer, FieldPath field, String text, Set<String> words) {}

    Place placeOf(FieldPath field) {
        JsonNode value = field.in(rendered.json());
        String whole = value.isObject()
                ? value.path("name").asText() + "=" + value.path("value").asText()
                : value.asText();
        // Of a script or a file, only the rest of the line counts, up to the next flag.
        String line = field.excerpt()
                .map(excerpt -> whole.substring(Math.min(excerpt.offset(), whole.length()))
                        .split("\\n|\\s--", 2)[0])
                .orElse(whole);
        // Helm writes a large number of a file with an exponent.
        String text = LARGE_NUMBER.matcher(line).replaceAll(number -> new BigDecimal(number.group()).toPlainString());
        Set<String> words = wordsOf(field.leaf() + " " + StringUtils.substringBefore(text, '=')
                + (field.leaf().equals("image") ? " tag version" : ""));
        ToIntFunction<Leaf> kinship =
                leaf -> Sets.intersection(leaf.words, words).size();
        Comparator<Leaf> likelihood = Comparator.comparingInt(kinship)
                .thenComparing(leaf -> leaf.text.matches(".*\\d.*"))
                .thenComparingInt(leaf -> leaf.text.length());
        List<Leaf> causes = leaves().stream()
                .filter(leaf -> holds(text, leaf.text)
                        && (kinship.applyAsInt(leaf) > 0
                                || (leaf.text.length() >= TELLING_LENGTH && !leaf.text.matches("true|false|etcd"))))
                .sorted(likelihood.reversed())
                .limit(2)
                .toList();
        boolean isCertain =
                causes.size() == 1 || (causes.size() == 2 && likelihood.compare(causes.get(0), causes.get(1)) > 0);
        return isCertain ? causes.get(0).layer.places().apply(causes.get(0).field) : document.placeOf(FieldPath.ROOT);
    }

    private static boolean holds(String text, String value) {
        return !value.isBlank()
                && text.contains(value)
                && Pattern.compile("(?<![\\w.-])v?" + Pattern.quote(value) + "(?![\\w.-])")
                        .matcher(text)
                        .find();
    }

    /** The scalars that no later layer replaces. */
    private Collection<Leaf> leaves() {
        Map<String, Leaf> byPath = new LinkedHashMap<>();
        boolean isLocal = !release.chart.root().equals(release.chart.path()) || Helm.isChart(document);
        release.chart
                .document("values.yaml")
                .filter(any -> isLocal && !release.dropsChartValues)
                .map(file -> Values.at(FieldPath.ROOT, file))
                .ifPresent(layer -> add(layer, FieldPath.ROOT, "", byPath));
        Stream.concat(release.values.stream(), release.parameters.stream())
                .forEach(layer -> add(layer, FieldPath.ROOT, "", byPath));
        return byPath.values();
    }

    private static void add(Values layer, FieldPath field, String name, Map<String, Leaf> byPath) {
        JsonNode value = field.in(layer.json());
        value.forEachEntry(
                (key, member) -> add(layer, field.field(key), value.path("name").asText(), byPath));
        for (int i = 0; value.isArray() && i < value.size(); i++) {
            add(layer, field.index(i), "", byPath);
        }
        if (value.isValueNode()
                && !(field.leaf().equals("name")
                        && field.parent().in(layer.json()).has("value"))) {
            byPath.put(
                    String.join(".", field.tokens()),
                    new Leaf(layer, field, value.asText(), wordsOf(String.join(" ", field.tokens()) + " " + name)));
        }
    }

    private static Set<String> wordsOf(String text) {
        return BETWEEN_WORDS
                .splitAsStream(text)
                .map(word -> Strings.CS.removeEnd(word.toLowerCase(Locale.ROOT), "s"))
                .filter(word -> !COMMON_WORDS.contains(word))
                .collect(toSet());
    }
}
