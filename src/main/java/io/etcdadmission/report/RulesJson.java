package io.etcdadmission.report;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.forms.Forms;
import io.etcdadmission.policy.Policy;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Severity;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;

/** The output of {@code rules -o json}. Members may be added, but never changed or removed. */
public final class RulesJson {
    private RulesJson() {}

    public static void print(List<Rule> rules, Policy policy, PrintWriter out) throws IOException {
        ObjectMapper mapper = new ObjectMapper();

        ObjectNode root = JsonOutput.object();
        ArrayNode listed = root.putArray("rules");
        for (RuleEntry entry : RuleEntry.of(rules, policy.settings())) {
            Rule rule = entry.rule();
            ObjectNode json = listed.addObject()
                    .put("id", rule.id())
                    .put("action", policy.settings().actionFor(rule).toString())
                    .putPOJO("forms", Forms.namesOf(policy.formsOf(rule)))
                    .put("core", rule.severity() == Severity.CORE)
                    .put("waivable", rule.isWaivable())
                    .put("checks", entry.text().checks())
                    .put("why", entry.text().why())
                    .put("fix", entry.text().fix());
            if (entry.examples() == null) {
                json.put("custom", true);
            } else {
                json.putPOJO("failing", entry.examples().failing())
                        .putPOJO("passing", entry.examples().passing());
            }
        }
        JsonOutput.print(mapper.valueToTree(root), out);
    }
}
