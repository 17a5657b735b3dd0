package io.etcdadmission.cli;

import static io.etcdadmission.text.UserText.quoted;
import static java.util.stream.Collectors.joining;

import io.etcdadmission.cli.report.Output;
import io.etcdadmission.forms.Forms;
import io.etcdadmission.policy.Action;
import io.etcdadmission.policy.CustomRule;
import io.etcdadmission.policy.Glob;
import io.etcdadmission.policy.Policy;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Settings;
import io.etcdadmission.policy.Settings.NamespaceActions;
import io.etcdadmission.policy.file.PolicyFile;
import io.etcdadmission.text.Spelling;
import io.etcdadmission.text.UserText;
import java.io.PrintWriter;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.text.WordUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "rules",
        description =
                "Lists the rules, or explains one with a failing and a passing example. With --policy it also checks that file. With --forms it lists only the rules for those forms.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  etcd-admission rules flag-value",
            "  etcd-admission rules --forms etcd-operator -o json",
            "  etcd-admission rules --policy policy.yaml"
        },
        sortOptions = false)
public final class RulesCommand implements Runnable {
    private static final int TEXT_WIDTH = 86;
    private static final String INDENT = " ".repeat(14);

    @Parameters(
            arity = "0..1",
            paramLabel = "ID",
            description = "A rule's id, as shown in brackets at the end of a finding.")
    private @Nullable String id;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FORMAT",
            converter = TextOrJson.class,
            description = "text (the default) or json.")
    private Output output = Output.TEXT;

    @Option(
            names = "--schema",
            description = "Prints the JSON Schema of the policy file, for editors, in place of the rules.")
    private boolean printsSchema;

    @Mixin
    private final PolicySource source;

    @Spec
    @SuppressWarnings("NullAway.Init") // set by picocli
    private CommandSpec command;

    public RulesCommand(PolicySource source) {
        this.source = source;
    }

    @Override
    public void run() {
        Policy policy = source.policy(command.commandLine());
        PrintWriter out = command.commandLine().getOut();
        List<Rule> rules = id == null ? listed(policy) : List.of(find(id, policy));
        if (printsSchema) {
            RulesJson.print(new PolicyFile(Forms.CATALOG).schema(), out);
        } else if (output == Output.JSON) {
            RulesJson.print(rules, policy, out);
        } else if (id == null) {
            list(rules, policy, out);
        } else {
            describe(rules.get(0), policy, out);
        }
        out.flush();
    }

    private List<Rule> listed(Policy policy) {
        boolean isNarrowed = command.commandLine().getParseResult().hasMatchedOption(PolicyOptions.FORMS);
        return policy.rules().stream()
                .filter(rule -> !isNarrowed
                        || policy.formsOf(rule).stream()
                                .anyMatch(policy.settings().forms()::contains))
                .toList();
    }

    private static void list(List<Rule> rules, Policy policy, PrintWriter out) {
        Settings settings = policy.settings();
        Function<Rule, String> forms = rule ->
                policy.formsOf(rule).equals(Forms.ALL) ? "all" : String.join(",", Forms.namesOf(policy.formsOf(rule)));
        String row = "%-" + widest(rules, Rule::id) + "s  %-6s  %-" + widest(rules, forms) + "s  %s%n";
        out.printf(row, "ID", "ACTION", "FORMS", "CHECKS");
        for (Rule rule : rules) {
            String firstSentence = settings.customRule(rule.id())
                    .map(CustomRule::expression)
                    .orElseGet(() -> rule.plainSummary().split("(?<=\\.) (?=[A-Z]|etcd|kstone)", 2)[0]);
            out.printf(row, rule.id(), settings.actionFor(rule), forms.apply(rule), firstSentence);
        }
    }

    private static int widest(List<Rule> rules, Function<Rule, String> cell) {
        return rules.stream().map(cell).mapToInt(String::length).max().orElseThrow();
    }

    private static void describe(Rule rule, Policy policy, PrintWriter out) {
        Settings settings = policy.settings();
        Optional<CustomRule> custom = settings.customRule(rule.id());
        RuleEntry entry = RuleEntry.all().get(rule.id());
        out.println(rule.id());
        if (entry != null) {
            paragraph("Checks", rule.plainSummary(), out);
            paragraph("Why", Rule.withoutMarkdown(entry.why()), out);
            paragraph("Fix", Rule.withoutMarkdown(entry.fix()), out);
        }
        custom.ifPresent(own -> {
            paragraph("Checks", own.expression(), out);
            paragraph("Why", rule.summary(), out);
            paragraph("Fix", own.fix(), out);
            paragraph("Namespaces", own.namespaces().isEmpty() ? "all" : namesOf(own.namespaces()), out);
        });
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
        if (entry != null) {
            example("Fails", entry.failing(), out);
            example("Passes", entry.passing(), out);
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

    private Rule find(String wanted, Policy policy) {
        List<String> ids = policy.rules().stream().map(Rule::id).toList();
        if (!ids.contains(wanted)) {
            String fix = Spelling.fix(wanted, ids, "leave the id out to list them all");
            throw new ParameterException(command.commandLine(), "there is no rule " + quoted(wanted) + "; " + fix);
        }
        return policy.rules().get(ids.indexOf(wanted));
    }
}
