package io.etcdadmission.cli;

import static io.etcdadmission.text.UserText.quoted;
import static java.util.Objects.requireNonNullElse;

import io.etcdadmission.admission.Json;
import io.etcdadmission.audit.AuditRun;
import io.etcdadmission.audit.PatchCommands;
import io.etcdadmission.document.ClusterReader;
import io.etcdadmission.kubeclient.ApiClient;
import io.etcdadmission.kubeclient.ApiFailure;
import io.etcdadmission.policy.Policy;
import io.etcdadmission.report.Progress;
import io.etcdadmission.report.Report;
import io.etcdadmission.restmapper.NoMatch;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "audit",
        description =
                "Finds every etcd in your cluster and reports its faults, including missing or unusable Secrets and StorageClasses. It changes nothing. Exits 0 when none is denied, 1 when one is, and 2 when something could not be checked.",
        footer = {
            "  etcd-admission audit -A --policy policy.yaml",
            "  etcd-admission audit -n prod -l team=data -o json",
            "  etcd-admission audit etcd/orders -n prod"
        },
        abbreviateSynopsis = true)
public final class AuditCommand extends Subcommand {

    @Parameters(
            index = "0",
            arity = "0..1",
            paramLabel = "TYPE[/NAME]",
            description =
                    "TYPE is any name that kubectl accepts for a kind of the chosen forms. NAME picks one object.")
    private @Nullable String target;

    @Parameters(index = "1..*", hidden = true)
    private List<String> surplus = List.of();

    @Option(
            names = {"-n", "--namespace"},
            paramLabel = "NS",
            converter = Converters.NamespaceName.class,
            description = "The namespace to audit. Default: that of your context.")
    private @Nullable String namespace;

    @Option(
            names = {"-A", "--all-namespaces"},
            description = "Look in every namespace.")
    private boolean isEverywhere;

    @Option(
            names = {"-l", "--selector"},
            paramLabel = "SELECTOR",
            description = "A label selector, as for kubectl.")
    private String selector = "";

    @Mixin
    private final ReportOptions reporting = new ReportOptions();

    @Mixin
    private final UnreadOptions unread = new UnreadOptions();

    @Mixin
    private final PolicyOptions source = new PolicyOptions();

    @Mixin
    private final ClusterOptions cluster = new ClusterOptions();

    @Override
    public Integer call() {
        List<String> typeAndName = target == null ? List.of() : List.of(target.split("/", -1));
        requireSoundUsage(typeAndName);
        Policy policy = source.policy();
        PolicyOptions.requireObjects(policy.settings());
        Report report = reporting.open(commandLine(), console(), policy);
        report.countRules();
        Progress progress = new Progress(console());
        try (ApiClient api = cluster.connect()) {
            AuditRun.Selection selection = new AuditRun.Selection(
                    typeAndName.isEmpty() ? "" : typeAndName.get(0),
                    typeAndName.size() < 2 ? "" : typeAndName.get(1),
                    isEverywhere ? "" : requireNonNullElse(namespace, api.defaultNamespace()),
                    selector);
            AuditRun run = new AuditRun(selection, policy, report, progress);
            run.run(api, new ClusterReader(Json.newMapper()), new PatchCommands(cluster.asWords()), unread.policy());
            return reporting.finish(report, run.whyEmpty());
        } catch (ApiFailure | NoMatch e) {
            return report.abort(String.valueOf(e.getMessage()));
        }
    }

    private void requireSoundUsage(List<String> typeAndName) {
        if (typeAndName.size() > 2 || typeAndName.contains("") || !surplus.isEmpty()) {
            throw new BadUsage(quoted((target + " " + String.join(" ", surplus)).strip())
                    + " is not TYPE or TYPE/NAME; write one such as etcd/orders");
        }
        if (isEverywhere && namespace != null) {
            throw new BadUsage("-n and -A both choose namespaces; keep one");
        }
        if (typeAndName.size() == 2 && (isEverywhere || !selector.isEmpty())) {
            throw new BadUsage("a name picks one object in one namespace; leave out -A and -l");
        }
    }
}
