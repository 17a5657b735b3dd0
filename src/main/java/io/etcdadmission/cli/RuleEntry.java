package io.etcdadmission.cli;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.etcdadmission.cli.report.RuleText;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * What the manual says about one rule, beyond its summary.
 *
 * @param why why the fault matters
 * @param fix what to do about it
 */
record RuleEntry(String why, String fix, Example failing, Example passing) {
    /**
     * One of the rule's fixtures.
     *
     * @param input YAML with only the fields that matter
     * @param findings what the rule says about it
     */
    record Example(String form, String input, List<String> findings) {}

    private record Examples(Example failing, Example passing) {}

    /** Returns all entries by rule id. The texts are hand-written, and the examples are generated from fixtures. */
    static Map<String, RuleEntry> all() {
        Map<String, Examples> examples = read("rule-examples.yaml", new TypeReference<>() {});
        Map<String, RuleEntry> entries = new LinkedHashMap<>();
        RuleText.all().forEach((id, text) -> {
            Examples pair = Objects.requireNonNull(examples.get(id), id);
            entries.put(id, new RuleEntry(text.why(), text.fix(), pair.failing(), pair.passing()));
        });
        return entries;
    }

    private static <T> T read(String name, TypeReference<T> type) {
        try (InputStream file = RuleEntry.class.getResourceAsStream(name)) {
            return new YAMLMapper().readValue(file, type);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
