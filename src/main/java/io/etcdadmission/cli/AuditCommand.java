package io.etcdadmission.cli;

import static io.etcdadmission.text.UserText.quoted;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.cli.report.Progress;
import io.etcdadmission.cli.report.Report;
import io.etcdadmission.cli.report.Stderr;
import io.etcdadmission.cluster.ClusterReader;
import io.etcdadmission.kubeclient.Api;
import io.etcdadmission.kubeclient.ApiClient;
import io.etcdadmission.kubeclient.ApiFailure;
import io.etcdadmission.kubeclient.Pages;
import io.etcdadmission.kubeclient.ResourcePath;
import io.etcdadmission.policy.Policy;
import io.etcdadmission.restmapper.ApiResource;
import io.etcdadmission.restmapper.Matches;
import io.etcdadmission.restmapper.NoMatch;
import io.etcdadmission.restmapper.RestMapper;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "audit",
        description =
                "Reports every fault of the stored EtcdClusters, and the Secrets and StorageClasses that they name but"
                        + " that do not exist or cannot be used. It only reads. Exits 0 when none is denied, 1 when one is, and 2 when something could not be checked.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  etcd-admission audit -A --policy policy.yaml",
            "  etcd-admission audit -n prod -l team=data -o json",
            "  etcd-admission audit etcd/orders -n prod"
        },
        sortOptions = false,
        abbreviateSynopsis = true)
public final class AuditCommand implements Callable<Integer> {
    private static final int PAGE_SIZE = 250;

    @Parameters(
            index = "0",
            arity = "0..1",
            paramLabel = "TYPE[/NAME]",
            description = "Any name that kubectl takes for EtcdClusters, and one of them.")
    private @Nullable String target;

    @Parameters(index = "1..*", hidden = true)
    private List<String> surplus = List.of();

    @Option(
            names = {"-n", "--namespace"},
            paramLabel = "NS",
            converter = NamespaceName.class,
            description = "Default: the context's.")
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
    private final PolicySource source;

    @Mixin
    private final ClusterOptions cluster = new ClusterOptions();

    @Spec
    @SuppressWarnings("NullAway.Init") // set by picocli
    private CommandSpec command;

    private final ObjectMapper mapper;
    private long listed;

    public AuditCommand(PolicySource source, ObjectMapper mapper) {
        this.source = source;
        this.mapper = mapper;
    }

    @Override
    public Integer call() {
        List<String> typeAndName = target == null ? List.of() : List.of(target.split("/", -1));
        requireSoundUsage(typeAndName);
        Policy policy = source.policy(command.commandLine());
        Report report = reporting.open(command.commandLine(), policy);
        Progress progress = new Progress(
                command.commandLine().getOut(), command.commandLine().getErr());
        try (ApiClient api = cluster.connect(mapper);
                Inventory inventory = new Inventory(api)) {
            progress.show("reading the cluster");
            RestMapper names = new RestMapper(api);
            ApiResource resource = EtcdClusterResource.find(names);
            if (!typeAndName.isEmpty()) {
                progress.clear();
                requireMeant(resource, typeAndName.get(0), names);
            }
            ResourcePath path = resource.in(isEverywhere ? "" : requireNonNullElse(namespace, api.defaultNamespace()));
            Audit audit = new Audit(policy, new ClusterReader(mapper), inventory, new Owners(names), report);
            if (typeAndName.size() == 2) {
                audit.judge(List.of(fetch(api, path, typeAndName.get(1))), progress::clear);
            } else {
                Pages.forEach(api, path, selector, PAGE_SIZE, page -> judge(page, audit, progress));
            }
            progress.clear();
            return reporting.finish(report, whyEmpty(path));
        } catch (ApiFailure | NoMatch e) {
            progress.clear();
            return report.abort(String.valueOf(e.getMessage()));
        }
    }

    private void judge(Pages.Page page, Audit audit, Progress progress) {
        audit.judge(page.objects(), progress::clear);
        listed += page.objects().size();
        progress.show(listed
                + (page.remaining().isPresent()
                        ? " of " + (listed + page.remaining().getAsLong())
                        : "") + " audited");
    }

    private static ObjectNode fetch(Api api, ResourcePath path, String name) {
        return (ObjectNode) path.find(api, name, Api.JSON)
                .orElseThrow(() -> new ApiFailure("namespace " + quoted(path.namespace()) + " has no EtcdCluster "
                        + quoted(name) + "; check the name and -n"));
    }

    /** Among several meanings of a name, only ours can be audited, even where kubectl picks another. */
    private void requireMeant(ApiResource ours, String type, RestMapper names) {
        Matches matches = names.resolve(type);
        String first = matches.first().qualifiedName();
        if (matches.all().stream().noneMatch(match -> match.qualifiedName().equals(ours.qualifiedName()))) {
            throw badUsage(quoted(type) + " is " + first + ", which has no rules; write " + ours.qualifiedName()
                    + ", or leave it out");
        }
        if (!matches.isCategory() && !first.equals(ours.qualifiedName())) {
            Stderr.print(
                    command.commandLine().getErr(),
                    "auditing " + ours.qualifiedName() + ", but to kubectl " + quoted(type) + " is " + first);
        }
    }

    private String whyEmpty(ResourcePath path) {
        return "no EtcdCluster " + (selector.isEmpty() ? "is" : "matches " + quoted(selector))
                + (isEverywhere
                        ? " in any namespace; check the context"
                        : " in namespace " + quoted(path.namespace()) + "; choose with -n or -A");
    }

    private void requireSoundUsage(List<String> typeAndName) {
        if (typeAndName.size() > 2 || typeAndName.contains("") || !surplus.isEmpty()) {
            throw badUsage(quoted((target + " " + String.join(" ", surplus)).strip())
                    + " is not TYPE or TYPE/NAME; write one such as etcd/orders");
        }
        if (isEverywhere && namespace != null) {
            throw badUsage("-n and -A both choose namespaces; keep one");
        }
        if (typeAndName.size() == 2 && (isEverywhere || !selector.isEmpty())) {
            throw badUsage("a name picks one object in one namespace; leave out -A and -l");
        }
    }

    private ParameterException badUsage(String message) {
        return new ParameterException(command.commandLine(), message);
    }
}
