package io.etcdadmission.report;

import static java.util.stream.Collectors.joining;

import io.etcdadmission.forms.Forms;
import io.etcdadmission.policy.Action;
import io.etcdadmission.policy.CustomRule;
import io.etcdadmission.policy.Glob;
import io.etcdadmission.policy.Policy;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Settings;
import io.etcdadmission.policy.Settings.NamespaceActions;
import io.etcdadmission.text.UserText;
import java.io.PrintWriter;
import java.util.List;
import java.util.function.Function;
import org.apache.commons.text.WordUtils;

/** The text that the command {@code rules} prints. */
public final class RulesText {
    private static final int TEXT_WIDTH = 86;
    private static final String INDENT = " ".repeat(14);

    private RulesText() {}

    public static void list(List<Rule> rules, Policy policy, PrintWriter out) {
        Settings settings = policy.settings();
        Function<Rule, String> forms = rule ->
                policy.formsOf(rule).equals(Forms.ALL) ? "all" : String.join(",", Forms.namesOf(policy.formsOf(rule)));
        String row = "%-" + widest(rules, Rule::id) + "s  %-6s  %-" + widest(rules, forms) + "s  %s%n";
        out.printf(row, "ID", "ACTION", "FORMS", "CHECKS");
        for (RuleEntry entry : RuleEntry.of(rules, settings)) {
            Rule rule = entry.rule();
            String checks = entry.text().checks();
            String firstSentence = checks.split("(?<=\\.) (?=[A-Z]|etcd|kstone)", 2)[0];
            out.printf(
                    row,
                    rule.id(),
                    settings.actionFor(rule),
                    forms.apply(rule),
                    entry.examples() == null ? checks : firstSentence);
        }
    }

    private static int widest(List<Rule> rules, Function<Rule, String> cell) {
        return rules.stream().map(cell).mapToInt(String::length).max().orElseThrow();
    }

    public static void describe(Rule rule, Policy policy, PrintWriter out) {
        Settings settings = policy.settings();
        RuleEntry entry = RuleEntry.of(List.of(rule), settings).get(0);
        out.println(rule.id());
        paragraph("Checks", entry.text().checks(), out);
        paragraph("Why", entry.text().why(), out);
        paragraph("Fix", entry.text().fix(), out);
        settings.customRule(rule.id())
                .map(CustomRule::namespaces)
                .ifPresent(own -> paragraph("Namespaces", own.isEmpty() ? "all" : namesOf(own), out));
        paragraph("Forms", String.join(", ", Forms.namesOf(policy.formsOf(rule))), out);
        paragraph("Applies to", rule.scope().description(), out);
        paragraph("Action", settings.actionFor(rule).toString(), out);
        for (NamespaceActions local : settings.namespaces()) {
            Action action = settings.under(local).actionFor(rule);
            if (local.actions().containsKey(rule.id()) || action != settings.actionFor(rule)) {
                out.println(INDENT + action + " in " + namesOf(local.match()));
            }
        }
        String groups = settings.waiverGroups().stream().map(UserText::quoted).collect(joining(", "));
        out.println("  Waivable:   " + (!rule.isWaivable() || groups.isEmpty() ? "no" : "by " + groups));
        if (entry.examples() != null) {
            example("Fails", entry.examples().failing(), out);
            example("Passes", entry.examples().passing(), out);
        }
    }

    private static String namesOf(List<Glob> namespaces) {
        return namespaces.stream().map(Glob::toString).collect(joining(", "));
    }

    private static void paragraph(String label, String text, PrintWriter out) {
        out.printf(
                "  %-12s%s%n", label + ":", WordUtils.wrap(text, TEXT_WIDTH, System.lineSeparator() + INDENT, false));
    }

    private static void example(String outcome, RuleEntry.Example example, PrintWriter out) {
        out.printf("%n  %s (%s):%n", outcome, example.form());
        example.input().lines().forEach(line -> out.println("    " + line));
        example.findings().forEach(finding -> out.println("    => " + finding));
    }
}
