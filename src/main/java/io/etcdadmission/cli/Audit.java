package io.etcdadmission.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.cli.report.Fix;
import io.etcdadmission.cli.report.Remark;
import io.etcdadmission.cli.report.Report;
import io.etcdadmission.cli.report.Result;
import io.etcdadmission.cluster.ClusterDocument;
import io.etcdadmission.cluster.ClusterReader;
import io.etcdadmission.cluster.FieldPath;
import io.etcdadmission.cluster.Fields;
import io.etcdadmission.cluster.Reference;
import io.etcdadmission.forms.Form;
import io.etcdadmission.forms.UnknownSettings;
import io.etcdadmission.forms.kubeadm.KubeadmForm;
import io.etcdadmission.forms.workload.WorkloadForm;
import io.etcdadmission.policy.Policy;
import io.etcdadmission.policy.Write;
import io.etcdadmission.repair.Repairs;
import io.etcdadmission.repair.Spellings;
import io.etcdadmission.text.UserText;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;

/** Judges stored objects, and looks up their owners and the objects that they refer to. */
record Audit(
        Form form,
        Policy policy,
        ClusterReader reader,
        LiveReferences lookups,
        Owners owners,
        PatchCommands commands,
        ExceptionAudit exceptions,
        UnreadOptions unread,
        Report report) {
    /** Judges the objects. Runs {@code beforeOutput} after all their references are looked up, before any output. */
    void judge(List<ObjectNode> objects, Runnable beforeOutput) {
        List<ClusterDocument> clusters =
                objects.stream().map(json -> form.read(reader, json, "")).toList();
        lookUp(clusters.stream()
                .flatMap(cluster -> references(cluster).values().stream())
                .toList());
        lookUp(clusters.stream()
                .flatMap(cluster -> partsOfAuthority(cluster).stream())
                .toList());
        beforeOutput.run();
        clusters.forEach(this::judge);
    }

    /** The cluster's references, except those whose rule is switched off. Those then need no permission. */
    private Map<FieldPath, Reference> references(ClusterDocument cluster) {
        Map<FieldPath, Reference> references = new LinkedHashMap<>(form.references(cluster));
        references
                .values()
                .removeIf(reference ->
                        policy.ruleOnAbsenceOf(reference, cluster, form).isEmpty());
        return references;
    }

    /** The entries that the CA's Secret must hold. Empty unless that Secret was looked up and found. */
    private List<Reference> partsOfAuthority(ClusterDocument cluster) {
        Reference secret = references(cluster).get(Fields.CA_SECRET);
        return secret == null || !lookups.lookUp(secret).isFound()
                ? List.of()
                : Reference.withinAuthority(cluster).stream()
                        .filter(part ->
                                policy.ruleOnAbsenceOf(part, cluster, form).isPresent())
                        .toList();
    }

    private void lookUp(List<Reference> references) {
        lookups.expect(references);
        references.forEach(lookups::lookUp);
    }

    private void judge(ClusterDocument cluster) {
        Set<Reference> missing = new HashSet<>();
        List<Remark> notes = new ArrayList<>();
        BiConsumer<FieldPath, Reference> check = (field, reference) -> {
            LiveReferences.Answer answer = lookups.lookUp(reference);
            if (answer.isMissing()) {
                missing.add(reference);
            }
            answer.obstacle().ifPresent(obstacle -> {
                String rule = policy.ruleOnAbsenceOf(reference, cluster, form)
                        .orElseThrow()
                        .id();
                String message = reference + " is not checked, as " + obstacle + " [" + rule + "]";
                if (answer.isError()) {
                    report.fail(null, cluster.namespace() + "/" + cluster.text(Fields.NAME) + ": " + message);
                } else {
                    notes.add(Remark.note(rule, field, message));
                }
            });
        };
        references(cluster).forEach(check);
        partsOfAuthority(cluster).forEach(part -> check.accept(Fields.CA_SECRET, part));
        Write audit = Write.audit(cluster, missing).in(form);
        if (!ModelLimit.admits(audit, problem -> report.fail(null, problem))) {
            return;
        }
        Optional<Owners.Owner> owner = owners.of(cluster);
        Repairs repairs = new Repairs(policy, audit, true, Spellings.UNKNOWN);
        List<Remark> remarks = Remark.of(
                policy.validateInFull(audit),
                field -> null,
                finding -> repairs.attempt(finding)
                        .repair()
                        .filter(repair -> !repair.showsSecretOf(cluster.written(FieldPath.ROOT)))
                        .map(repair ->
                                new Fix(repair, List::of, commands.of(repair, form, cluster, owner.isPresent()))));
        // An etcd inside a kind that is not made for it may be news to the reader, so its owner is always named.
        owner.filter(known -> !remarks.isEmpty() || form.isShared())
                .ifPresent(known -> notes.add(Remark.note("", Fields.OWNERS, adviceOnOwner(cluster, known))));
        UnknownSettings.noteOn(form, cluster)
                .ifPresent(note -> notes.add(Remark.note("", note.field(), note.message())));
        exceptions.see(audit).ifPresent(notes::add);
        remarks.addAll(notes);
        Result result =
                Result.of(null, form, cluster, owner.map(Owners.Owner::argument).orElse(null), remarks);
        report.add(result.withUnread(unread.of(result, cluster, policy)));
    }

    private String adviceOnOwner(ClusterDocument cluster, Owners.Owner owner) {
        if (WorkloadForm.isMirror(cluster)) {
            return "this is a static Pod of " + UserText.plain(owner.argument())
                    + "; make your changes in its manifest on that node, and in kubeadm's configuration if kubeadm wrote it";
        }
        return form instanceof KubeadmForm && form.whyNeverDenied(cluster).isEmpty()
                ? "this is the control plane of " + UserText.plain(owner.argument())
                : "the object's owner would undo an edit made here; make your changes with "
                        + owner.command(cluster.namespace());
    }
}
