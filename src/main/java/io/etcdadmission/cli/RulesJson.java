package io.etcdadmission.cli;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.cli.report.JsonOutput;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Settings;
import io.etcdadmission.policy.Severity;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The output of {@code rules -o json}. Members may be added, but never changed or removed. */
final class RulesJson {
    private RulesJson() {}

    static void print(List<Rule> rules, Settings settings, PrintWriter out) {
        ObjectMapper mapper = new ObjectMapper();
        Map<String, RuleEntry> entries = RuleEntry.all();
        ObjectNode root = mapper.createObjectNode();
        ArrayNode listed = root.putArray("rules");
        for (Rule rule : rules) {
            RuleEntry entry = Objects.requireNonNull(entries.get(rule.id()));
            listed.addObject()
                    .put("id", rule.id())
                    .put("action", settings.actionFor(rule).toString())
                    .putPOJO("forms", RuleEntry.formsOf(rule))
                    .put("core", rule.severity() == Severity.CORE)
                    .put("waivable", rule.isWaivable())
                    .put("checks", rule.plainSummary())
                    .put("why", Rule.withoutMarkdown(entry.why()))
                    .put("fix", Rule.withoutMarkdown(entry.fix()))
                    .putPOJO("failing", entry.failing())
                    .putPOJO("passing", entry.passing());
        }
        try {
            JsonGenerator json = JsonOutput.to(out);
            mapper.writeValue(json, root);
            JsonOutput.finish(json, out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
