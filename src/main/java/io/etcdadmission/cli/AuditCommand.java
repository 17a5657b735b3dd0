package io.etcdadmission.cli;

import static io.etcdadmission.text.UserText.quoted;
import static java.util.Objects.requireNonNullElse;

import io.etcdadmission.admission.Json;
import io.etcdadmission.audit.AuditRun;
import io.etcdadmission.audit.EndpointsAudit;
import io.etcdadmission.audit.LiveStates;
import io.etcdadmission.audit.PatchCommands;
import io.etcdadmission.document.ClusterReader;
import io.etcdadmission.kubeclient.ApiClient;
import io.etcdadmission.kubeclient.ApiFailure;
import io.etcdadmission.observe.EtcdCredentials;
import io.etcdadmission.observe.Examiner;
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
                "Finds every etcd in your cluster, and says whether it is healthy and will survive its next restart. It changes nothing, and reads no key. Exits 0 when none is denied, 1 when one is, and 2 when something could not be checked.",
        footer = {
            "  etcd-admission audit -A --policy policy.yaml",
            "  etcd-admission audit -n prod -l team=data -o json",
            "  etcd-admission audit etcd/orders -n prod",
            "  etcd-admission audit --endpoints https://10.0.0.1:2379 --cacert ca.crt"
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

    @Mixin
    private final EndpointOptions direct = new EndpointOptions();

    @Mixin
    private final EtcdOptions etcd = new EtcdOptions();

    @Override
    public Integer call() {
        List<String> typeAndName = target == null ? List.of() : List.of(target.split("/", -1));
        requireSoundUsage(typeAndName);
        Policy policy = source.policy();
        Report report = reporting.open(commandLine(), console(), policy);
        report.countRules();
        try {
            return direct.areGiven() || hasOnlyEtcdctlsVariables()
                    ? auditEndpoints(policy, report)
                    : auditCluster(typeAndName, policy, report);
        } catch (ApiFailure | NoMatch e) {
            return report.abort(String.valueOf(e.getMessage()));
        }
    }

    private int auditCluster(List<String> typeAndName, Policy policy, Report report) {
        PolicyOptions.requireObjects(policy.settings());
        // The variables are meant for one etcd, and not for each that a cluster has.
        try (Examiner examiner =
                        new Examiner(etcd.credentials(direct.login(name -> null), name -> null), !etcd.isStatusOnly());
                ApiClient api = cluster.connect()) {
            AuditRun.Selection selection = new AuditRun.Selection(
                    typeAndName.isEmpty() ? "" : typeAndName.get(0),
                    typeAndName.size() < 2 ? "" : typeAndName.get(1),
                    isEverywhere ? "" : requireNonNullElse(namespace, api.defaultNamespace()),
                    selector);
            AuditRun run = new AuditRun(selection, policy, report, new Progress(console()));
            run.run(
                    new LiveStates(api, examiner),
                    new ClusterReader(Json.newMapper()),
                    new PatchCommands(cluster.asWords()),
                    unread.policy());
            return reporting.finish(report, run.whyEmpty());
        }
    }

    private int auditEndpoints(Policy policy, Report report) {
        EtcdCredentials credentials =
                etcd.credentials(direct.login(EndpointOptions::variable), EndpointOptions::variable);
        try (Examiner examiner = new Examiner(credentials, true)) {
            EndpointsAudit.run(
                    direct.urls(credentials.impliesTls()),
                    examiner,
                    policy.settings(),
                    new ClusterReader(Json.newMapper()),
                    report);
        }
        return reporting.finish(report, "");
    }

    private boolean isAboutKubernetes() {
        return target != null
                || namespace != null
                || isEverywhere
                || !selector.isEmpty()
                || cluster.areGiven()
                || etcd.isStatusOnly();
    }

    private boolean hasOnlyEtcdctlsVariables() {
        return EndpointOptions.variable("ENDPOINTS") != null && !isAboutKubernetes() && !ApiClient.isConfigured();
    }

    private void requireSoundUsage(List<String> typeAndName) {
        if (direct.areGiven() && isAboutKubernetes()) {
            throw new BadUsage(
                    "--endpoints asks etcd without Kubernetes; leave out the type, -n, -A, -l, --kubeconfig, --context and --status-only");
        }
        if (direct.hasUser() && !direct.areGiven() && typeAndName.size() != 2 && !hasOnlyEtcdctlsVariables()) {
            throw new BadUsage(
                    "--user would send the password to every pod that looks like etcd; name one object, as in sts/etcd, or pass --endpoints");
        }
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
