package io.etcdadmission.cli;

import static io.etcdadmission.text.UserText.quoted;
import static java.util.stream.Collectors.joining;

import io.etcdadmission.policy.Action;
import io.etcdadmission.policy.Glob;
import io.etcdadmission.policy.Policy;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Settings;
import io.etcdadmission.policy.Settings.NamespaceActions;
import io.etcdadmission.text.Spelling;
import io.etcdadmission.text.UserText;
import java.io.PrintWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "rules",
        description = "Lists the rules with their actions, or describes one. With --policy it also checks that file.",
        footerHeading = "%nExamples:%n",
        footer = {"  etcd-admission rules flag-value", "  etcd-admission rules --policy policy.yaml"},
        sortOptions = false)
public final class RulesCommand implements Runnable {
    @Parameters(arity = "0..1", paramLabel = "ID", description = "A rule's id, as in the brackets that end a finding.")
    private @Nullable String id;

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
        if (id == null) {
            list(policy, out);
        } else {
            describe(find(id, policy), policy.settings(), out);
        }
        out.flush();
    }

    private static void list(Policy policy, PrintWriter out) {
        int width = policy.rules().stream()
                .mapToInt(rule -> rule.id().length())
                .max()
                .orElseThrow();
        String row = "%-" + width + "s  %-6s  %s%n";
        out.printf(row, "ID", "ACTION", "OBJECTS TO");
        for (Rule rule : policy.rules()) {
            String firstSentence = rule.plainSummary().split("(?<=\\.) (?=[A-Z]|etcd)", 2)[0];
            out.printf(row, rule.id(), policy.settings().actionFor(rule), firstSentence);
        }
    }

    private static void describe(Rule rule, Settings settings, PrintWriter out) {
        out.println(rule.id());
        out.println("  Objects to: " + rule.plainSummary());
        out.println("  Applies to: " + rule.scope().description());
        out.println("  Action:     " + settings.actionFor(rule));
        for (NamespaceActions entry : settings.namespaces()) {
            Action action = entry.actions().get(rule.id());
            if (action != null) {
                out.println("              " + action + " in "
                        + entry.match().stream().map(Glob::toString).collect(joining(", ")));
            }
        }
        String groups = settings.waiverGroups().stream().map(UserText::quoted).collect(joining(", "));
        out.println("  Waivable:   " + (!rule.isWaivable() || groups.isEmpty() ? "no" : "by " + groups));
    }

    private Rule find(String wanted, Policy policy) {
        List<String> ids = policy.rules().stream().map(Rule::id).toList();
        if (!ids.contains(wanted)) {
            String fix = Spelling.fix(wanted, ids, "leave it out to list them");
            throw new ParameterException(command.commandLine(), "there is no rule " + quoted(wanted) + "; " + fix);
        }
        return policy.rules().get(ids.indexOf(wanted));
    }
}
