package io.etcdadmission.cli;

import static io.etcdadmission.text.UserText.quoted;

import io.etcdadmission.forms.Forms;
import io.etcdadmission.policy.Policy;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.file.PolicyFile;
import io.etcdadmission.report.JsonOutput;
import io.etcdadmission.report.Output;
import io.etcdadmission.report.RulesJson;
import io.etcdadmission.report.RulesText;
import io.etcdadmission.text.Spelling;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "rules",
        description =
                "Lists the rules, or explains one with a failing and a passing example. With --policy it also checks that file. With --forms it lists only the rules for those forms.",
        footer = {
            "  etcd-admission rules flag-value",
            "  etcd-admission rules --forms etcd-operator -o json",
            "  etcd-admission rules --policy policy.yaml"
        })
public final class RulesCommand extends Subcommand {
    @Parameters(
            arity = "0..1",
            paramLabel = "ID",
            description = "A rule's id, as shown in brackets at the end of a finding.")
    private @Nullable String id;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FORMAT",
            converter = Converters.TextOrJson.class,
            description = "text (the default) or json.")
    private Output output = Output.TEXT;

    @Option(
            names = "--schema",
            description = "Prints the JSON Schema of the policy file, for editors, in place of the rules.")
    private boolean printsSchema;

    @Mixin
    private final PolicyOptions source = new PolicyOptions();

    @Override
    public Integer call() throws IOException {
        Policy policy = source.policy();
        List<Rule> rules = id == null ? listed(policy) : List.of(find(id, policy));
        if (printsSchema) {
            JsonOutput.print(new PolicyFile(Forms.CATALOG).schema(), out());
        } else if (output == Output.JSON) {
            RulesJson.print(rules, policy, out());
        } else if (id == null) {
            RulesText.list(rules, policy, out());
        } else {
            RulesText.describe(rules.get(0), policy, out());
        }
        out().flush();
        return ExitCode.OK;
    }

    private List<Rule> listed(Policy policy) {
        boolean isNarrowed = commandLine().getParseResult().hasMatchedOption(PolicyOptions.FORMS);
        return policy.rules().stream()
                .filter(rule -> !isNarrowed
                        || policy.formsOf(rule).stream()
                                .anyMatch(policy.settings().forms()::contains))
                .toList();
    }

    private Rule find(String wanted, Policy policy) {
        List<String> ids = policy.rules().stream().map(Rule::id).toList();
        if (!ids.contains(wanted)) {
            String fix = Spelling.fix(wanted, ids, "leave the id out to list them all");
            throw new BadUsage("there is no rule " + quoted(wanted) + "; " + fix);
        }
        return policy.rules().get(ids.indexOf(wanted));
    }
}
