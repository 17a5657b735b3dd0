package io.etcdadmission.report;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.forms.Forms;
import io.etcdadmission.policy.Policy;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Settings;
import io.etcdadmission.policy.Severity;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;

/** The output of {@code rules -o json}. Members may be added, but never changed or removed. */
public final class RulesJson {
    private RulesJson() {}

    public static void print(List<Rule> rules, Policy policy, PrintWriter out) {
        Settings settings = policy.settings();

        Map<String, RuleEntry> entries = RuleEntry.all();
        ObjectNode root = JsonNodeFactory.instance.objectNode();
        ArrayNode listed = root.putArray("rules");
        for (Rule rule : rules) {
            ObjectNode json = listed.addObject()
                    .put("id", rule.id())
                    .put("action", settings.actionFor(rule).toString())
                    .putPOJO("forms", Forms.namesOf(policy.formsOf(rule)))
                    .put("core", rule.severity() == Severity.CORE)
                    .put("waivable", rule.isWaivable());
            RuleEntry entry = entries.get(rule.id());
            if (entry != null) {
                json.put("checks", rule.plainSummary())
                        .put("why", Rule.withoutMarkdown(entry.why()))
                        .put("fix", Rule.withoutMarkdown(entry.fix()))
                        .putPOJO("failing", entry.failing())
                        .putPOJO("passing", entry.passing());
            }
            settings.customRule(rule.id())
                    .ifPresent(custom -> json.put("checks", custom.expression())
                            .put("why", rule.summary())
                            .put("fix", custom.fix())
                            .put("custom", true));
        }
        print(root, out);
    }

    public static void print(JsonNode root, PrintWriter out) {
        try {
            JsonGenerator json = JsonOutput.to(out);
            new ObjectMapper().writeValue(json, root);
            JsonOutput.finish(json, out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
