package io.etcdadmission.report;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.etcdadmission.forms.Forms;
import io.etcdadmission.policy.CustomRule;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.RuleText;
import io.etcdadmission.policy.Settings;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/**
 * What the command "rules" says about one rule.
 *
 * @param text without Markdown
 * @param examples null for a custom rule
 */
record RuleEntry(Rule rule, RuleText text, @Nullable Examples examples) {
    /** They are generated from the rule's fixtures. */
    record Examples(Example failing, Example passing) {}

    /**
     * One of the rule's fixtures.
     *
     * @param input YAML with only the fields that matter
     * @param findings what the rule says about it
     */
    record Example(String form, String input, List<String> findings) {}

    static List<RuleEntry> of(List<Rule> rules, Settings settings) {
        Map<String, RuleText> texts = Forms.CATALOG.texts();
        Map<String, Examples> examples = Uncheck.get(() -> new YAMLMapper()
                .readerForMapOf(Examples.class)
                .readValue(RuleEntry.class.getResourceAsStream("rule-examples.yaml")));
        return rules.stream()
                .map(rule -> new RuleEntry(
                        rule,
                        settings.customRule(rule.id())
                                .map(CustomRule::text)
                                .orElseGet(() ->
                                        requireNonNull(texts.get(rule.id())).plain()),
                        examples.get(rule.id())))
                .toList();
    }
}
