package io.etcdadmission.audit;

import static io.etcdadmission.text.UserText.quoted;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.document.ClusterReader;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.forms.Forms;
import io.etcdadmission.kubeclient.Api;
import io.etcdadmission.kubeclient.ApiFailure;
import io.etcdadmission.kubeclient.Pages;
import io.etcdadmission.observe.Examination;
import io.etcdadmission.policy.Form;
import io.etcdadmission.policy.Policy;
import io.etcdadmission.policy.Write;
import io.etcdadmission.report.Progress;
import io.etcdadmission.report.Report;
import io.etcdadmission.restmapper.ApiResource;
import io.etcdadmission.restmapper.Matches;
import io.etcdadmission.restmapper.RestMapper;
import io.etcdadmission.source.UnreadPolicy;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** One run of audit, which puts its findings into the report. */
public final class AuditRun {
    /**
     * Which objects to audit.
     *
     * @param type any name that kubectl accepts for a kind, or empty for every form
     * @param name empty for every object
     * @param namespace empty for all of them
     */
    public record Selection(String type, String name, String namespace, String selector) {
        /** With a type or a selector, an object's owner may not be among those that are audited. */
        boolean isWhole() {
            return type.isEmpty() && selector.isEmpty();
        }
    }

    private final Selection selection;
    private final Policy policy;
    private final Report report;
    private final Progress progress;
    private long listed;

    public AuditRun(Selection selection, Policy policy, Report report, Progress progress) {
        this.selection = selection;
        this.policy = policy;
        this.report = report;
        this.progress = progress;
    }

    /** Fails with an {@link ApiFailure} or a {@code NoMatch} if the run cannot go on. */
    public void run(LiveStates states, ClusterReader reader, PatchCommands commands, UnreadPolicy unread) {
        Api api = states.api();
        try (LiveReferences lookups = new LiveReferences(api)) {
            progress.show("reading the cluster");
            RestMapper names = new RestMapper(api);
            EtcdLister lister = new EtcdLister(api, progress::note);
            List<Form> forms = policy.settings().forms();
            Map<Form, ApiResource> resources =
                    selection.type.isEmpty() ? lister.resourcesOf(forms, names) : meantByType(forms, names);
            Owners owners = new Owners(names);
            ExceptionAudit exceptions = new ExceptionAudit(policy);
            Function<Write, Optional<Supplier<Examination>>> examinations = audit -> selection.isWhole()
                            && LiveStates.isOfAnOperator(
                                    audit.form(), audit.object().written(FieldPath.ROOT), resources.keySet())
                    ? Optional.empty()
                    : Optional.of(states.of(audit.form(), audit.object()));
            Function<Form, Audit> auditOf = form -> new Audit(
                    form,
                    policy,
                    reader,
                    lookups,
                    examinations,
                    progress,
                    owners,
                    commands,
                    exceptions,
                    unread,
                    report);
            boolean isWhole = false;
            if (selection.name.isEmpty()) {
                isWhole = lister.forEachPage(
                                resources,
                                selection.namespace,
                                selection.selector,
                                (form, page) -> judge(page, auditOf.apply(form)))
                        && selection.isWhole();
            } else {
                findNamed(resources, api)
                        .forEach((form, object) -> auditOf.apply(form).judge(List.of(object)));
            }
            Predicate<String> isSelected = name -> selection.namespace.isEmpty() || name.equals(selection.namespace);
            exceptions.warnings(isWhole ? isSelected : name -> false).forEach(report::add);
        } finally {
            progress.clear();
        }
    }

    private void judge(Pages.Page page, Audit audit) {
        Form form = audit.form();
        audit.judge(page.objects().stream()
                .filter(object -> !(selection.isWhole() && form.isCoveredByOwner(object)) && form.describesEtcd(object))
                .toList());
        listed += page.objects().size();
        progress.show(listed
                + (page.remaining().isPresent()
                        ? " of " + (listed + page.remaining().getAsLong())
                        : "") + " audited");
    }

    private Map<Form, ObjectNode> findNamed(Map<Form, ApiResource> resources, Api api) {
        Map<Form, ObjectNode> found = new LinkedHashMap<>();
        resources.forEach((form, resource) -> resource.in(selection.namespace)
                .find(api, selection.name, Api.JSON)
                .filter(form::describesEtcd)
                .ifPresent(object -> found.put(form, (ObjectNode) object)));
        if (found.isEmpty()) {
            throw new ApiFailure("namespace " + quoted(selection.namespace) + " has no " + subject() + " "
                    + quoted(selection.name) + "; check the name and -n");
        }
        return found;
    }

    /** The forms whose resource the type can mean, even where kubectl would pick another resource. */
    private Map<Form, ApiResource> meantByType(List<Form> forms, RestMapper names) {
        Map<Form, ApiResource> ours = ServedForms.find(forms, names, absent -> {});
        progress.clear();
        Matches matches = names.resolve(selection.type);
        String first = matches.first().qualifiedName();
        String choices = namesOf(ours, " or ");
        Set<String> meant =
                matches.all().stream().map(ApiResource::qualifiedName).collect(toSet());
        ours.values().removeIf(resource -> !meant.contains(resource.qualifiedName()));
        if (ours.isEmpty()) {
            throw new ApiFailure(quoted(selection.type) + " is " + first
                    + Forms.withResource(Forms.ALL, first).stream()
                            .findFirst()
                            .map(form -> ", which has no rules while its form is off; pass --forms " + form.name())
                            .orElse(", which has no rules; write " + choices + ", or leave it out"));
        }
        if (!matches.isCategory()
                && ours.values().stream()
                        .noneMatch(resource -> resource.qualifiedName().equals(first))) {
            progress.note("auditing " + namesOf(ours, " and ") + ", but to kubectl " + quoted(selection.type) + " is "
                    + first);
        }
        return ours;
    }

    private static String namesOf(Map<Form, ApiResource> resources, String separator) {
        return resources.values().stream().map(ApiResource::qualifiedName).collect(joining(separator));
    }

    /** Why there may have been nothing to audit, and what to do. */
    public String whyEmpty() {
        return "no " + subject() + " " + (selection.selector.isEmpty() ? "is" : "matches " + quoted(selection.selector))
                + (selection.namespace.isEmpty()
                        ? " in any namespace; check the context"
                        : " in namespace " + quoted(selection.namespace) + "; choose with -n or -A");
    }

    private String subject() {
        return Forms.inClusters(policy.settings().forms()).stream().anyMatch(Form::isShared) ? "etcd" : "EtcdCluster";
    }
}
