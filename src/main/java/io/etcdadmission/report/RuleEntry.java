package io.etcdadmission.report;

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
public record RuleEntry(String why, String fix, Example failing, Example passing) {
    /**
     * One of the rule's fixtures.
     *
     * @param input YAML with only the fields that matter
     * @param findings what the rule says about it
     */
    record Example(String form, String input, List<String> findings) {}

    private record Examples(Example failing, Example passing) {}

    /** Returns all entries by rule id. The examples are generated from fixtures. */
    static Map<String, RuleEntry> all() {
        Map<String, Examples> examples = RuleText.read(RuleEntry.class, "rule-examples.yaml", Examples.class);
        Map<String, RuleEntry> entries = new LinkedHashMap<>();
        RuleText.all().forEach((id, text) -> {
            Examples pair = Objects.requireNonNull(examples.get(id), id);
            entries.put(id, new RuleEntry(text.why(), text.fix(), pair.failing(), pair.passing()));
        });
        return entries;
    }
}
