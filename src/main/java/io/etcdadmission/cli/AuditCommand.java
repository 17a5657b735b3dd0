package io.etcdadmission.cli;

import static io.etcdadmission.text.UserText.quoted;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.cli.report.Progress;
import io.etcdadmission.cli.report.Report;
import io.etcdadmission.cli.report.Stderr;
import io.etcdadmission.document.ClusterReader;
import io.etcdadmission.forms.Forms;
import io.etcdadmission.kubeclient.Api;
import io.etcdadmission.kubeclient.ApiClient;
import io.etcdadmission.kubeclient.ApiFailure;
import io.etcdadmission.kubeclient.Pages;
import io.etcdadmission.kubeclient.ResourcePath;
import io.etcdadmission.policy.Form;
import io.etcdadmission.policy.Policy;
import io.etcdadmission.restmapper.ApiResource;
import io.etcdadmission.restmapper.Matches;
import io.etcdadmission.restmapper.NoMatch;
import io.etcdadmission.restmapper.RestMapper;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.function.Predicate;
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
                "Finds every etcd in your cluster and reports its faults, including missing or unusable Secrets and StorageClasses. It changes nothing. Exits 0 when none is denied, 1 when one is, and 2 when something could not be checked.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  etcd-admission audit -A --policy policy.yaml",
            "  etcd-admission audit -n prod -l team=data -o json",
            "  etcd-admission audit etcd/orders -n prod"
        },
        sortOptions = false,
        abbreviateSynopsis = true)
public final class AuditCommand implements Callable<Integer> {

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
            converter = NamespaceName.class,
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
        PolicyOptions.requireObjects(policy.settings(), command.commandLine());
        Report report =
                reporting.open(command.commandLine(), command.commandLine().getOut(), policy);
        report.countRules();
        String subject =
                Forms.inClusters(policy.settings().forms()).stream().anyMatch(Form::isShared) ? "etcd" : "EtcdCluster";
        Progress progress = new Progress(
                command.commandLine().getOut(), command.commandLine().getErr());
        try (ApiClient api = cluster.connect(mapper);
                LiveReferences lookups = new LiveReferences(api)) {
            progress.show("reading the cluster");
            RestMapper names = new RestMapper(api);
            EtcdLister fleet = new EtcdLister(api, message -> note(message, progress));
            List<Form> forms = policy.settings().forms();
            Map<Form, ApiResource> resources = typeAndName.isEmpty()
                    ? fleet.resourcesOf(forms, names)
                    : ServedForms.find(forms, names, absent -> {});
            if (!typeAndName.isEmpty()) {
                keepMeant(resources, typeAndName.get(0), names, progress);
            }
            String place = isEverywhere ? "" : requireNonNullElse(namespace, api.defaultNamespace());
            ClusterReader reader = new ClusterReader(mapper);
            Owners owners = new Owners(names);
            PatchCommands commands = new PatchCommands(cluster.asWords());
            ExceptionAudit exceptions = new ExceptionAudit(policy);
            Function<Form, Audit> auditOf =
                    form -> new Audit(form, policy, reader, lookups, owners, commands, exceptions, unread, report);
            boolean isWhole = false;
            if (typeAndName.size() == 2) {
                Map<Audit, ResourcePath> audits = new LinkedHashMap<>();
                resources.forEach((form, resource) -> audits.put(auditOf.apply(form), resource.in(place)));
                if (!auditNamed(audits, api, typeAndName.get(1), progress)) {
                    throw new ApiFailure("namespace " + quoted(place) + " has no " + subject + " "
                            + quoted(typeAndName.get(1)) + "; check the name and -n");
                }
            } else {
                isWhole = target == null && selector.isEmpty();
                isWhole &= fleet.forEachPage(
                        resources, place, selector, (form, page) -> judge(page, auditOf.apply(form), progress));
            }
            Predicate<String> isWhollyAudited = isWhole ? name -> isEverywhere || name.equals(place) : name -> false;
            exceptions.warnings(isWhollyAudited).forEach(report::add);
            progress.clear();
            return reporting.finish(report, whyEmpty(subject, place));
        } catch (ApiFailure | NoMatch e) {
            progress.clear();
            return report.abort(String.valueOf(e.getMessage()));
        }
    }

    private void judge(Pages.Page page, Audit audit, Progress progress) {
        Form form = audit.form();
        // With a type or a selector, the owner may not be among the objects that are audited.
        boolean seesOwners = target == null && selector.isEmpty();
        audit.judge(
                page.objects().stream()
                        .filter(object -> !(seesOwners && form.isCoveredByOwner(object)) && form.describesEtcd(object))
                        .toList(),
                progress::clear);
        listed += page.objects().size();
        progress.show(listed
                + (page.remaining().isPresent()
                        ? " of " + (listed + page.remaining().getAsLong())
                        : "") + " audited");
    }

    /** Returns whether there is such an object. */
    private static boolean auditNamed(Map<Audit, ResourcePath> audits, Api api, String name, Progress progress) {
        Map<Audit, JsonNode> found = new LinkedHashMap<>();
        audits.forEach((audit, path) -> path.find(api, name, Api.JSON)
                .filter(audit.form()::describesEtcd)
                .ifPresent(object -> found.put(audit, object)));
        found.forEach((audit, object) -> audit.judge(List.of((ObjectNode) object), progress::clear));
        return !found.isEmpty();
    }

    private void note(String message, Progress progress) {
        progress.clear();
        command.commandLine().getOut().flush();
        Stderr.print(command.commandLine().getErr(), message);
    }

    /** Keeps the forms whose resource the type name can mean, even where kubectl would pick another resource. */
    private void keepMeant(Map<Form, ApiResource> ours, String type, RestMapper names, Progress progress) {
        progress.clear();
        Matches matches = names.resolve(type);
        String first = matches.first().qualifiedName();
        String choices = namesOf(ours, " or ");
        Set<String> meant =
                matches.all().stream().map(ApiResource::qualifiedName).collect(toSet());
        ours.values().removeIf(resource -> !meant.contains(resource.qualifiedName()));
        if (ours.isEmpty()) {
            throw badUsage(quoted(type) + " is " + first
                    + Forms.withResource(Forms.ALL, first).stream()
                            .findFirst()
                            .map(form -> ", which has no rules while its form is off; pass --forms " + form.name())
                            .orElse(", which has no rules; write " + choices + ", or leave it out"));
        }
        if (!matches.isCategory()
                && ours.values().stream()
                        .noneMatch(resource -> resource.qualifiedName().equals(first))) {
            note("auditing " + namesOf(ours, " and ") + ", but to kubectl " + quoted(type) + " is " + first, progress);
        }
    }

    private static String namesOf(Map<Form, ApiResource> resources, String separator) {
        return resources.values().stream().map(ApiResource::qualifiedName).collect(joining(separator));
    }

    private String whyEmpty(String subject, String place) {
        return "no " + subject + " " + (selector.isEmpty() ? "is" : "matches " + quoted(selector))
                + (isEverywhere
                        ? " in any namespace; check the context"
                        : " in namespace " + quoted(place) + "; choose with -n or -A");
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
