package io.etcdadmission.audit;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.ClusterReader;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Fields;
import io.etcdadmission.kubeclient.ApiFailure;
import io.etcdadmission.observe.Examination;
import io.etcdadmission.policy.Context;
import io.etcdadmission.policy.Form;
import io.etcdadmission.policy.Policy;
import io.etcdadmission.policy.Reference;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.UnknownSettings;
import io.etcdadmission.policy.Write;
import io.etcdadmission.repair.Repairs;
import io.etcdadmission.repair.Spellings;
import io.etcdadmission.report.Fix;
import io.etcdadmission.report.Health;
import io.etcdadmission.report.Progress;
import io.etcdadmission.report.Remark;
import io.etcdadmission.report.Report;
import io.etcdadmission.report.Result;
import io.etcdadmission.source.UnreadPolicy;
import io.etcdadmission.text.UserText;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** Judges stored objects, and looks up their owners and the objects that they refer to. */
record Audit(
        Form form,
        Policy policy,
        ClusterReader reader,
        LiveReferences lookups,
        Function<Write, Optional<Supplier<Examination>>> examinations,
        Progress progress,
        Owners owners,
        PatchCommands commands,
        ExceptionAudit exceptions,
        UnreadPolicy unread,
        Report report) {
    void judge(List<ObjectNode> objects) {
        List<Write> audits = lookups
                .withSettings(form, objects, "", note -> report.add(Remark.onTheRun(Remark.Level.NOTE, null, note)))
                .stream()
                .map(json -> Write.audit(form, form.read(reader, json, "")).in(Context.ofCluster(lookups)))
                .toList();
        List<Optional<Supplier<Examination>>> started =
                audits.stream().map(examinations).toList();
        List<Map<Reference, Rule>> references =
                audits.stream().map(policy::referencesOf).toList();
        lookups.fetch(
                references.stream().flatMap(asked -> asked.keySet().stream()).toList());
        for (int i = 0; i < audits.size(); i++) {
            progress.show("asking etcd " + (i + 1) + " of " + audits.size());
            Write audit = audits.get(i);
            Optional<Examination> found = started.get(i).map(examination -> await(examination, audit));
            progress.clear();
            List<Remark> notes = notesOnLookups(audit, references.get(i));
            found.ifPresent(one -> one.notes().forEach(note -> notes.add(Remark.note("", FieldPath.ROOT, note))));
            judge(audit.in(audit.context().seeing(() -> found.flatMap(Examination::state))), notes, found.isPresent());
        }
    }

    /** An error of the API server fails the run, but the rest is still audited. */
    private Examination await(Supplier<Examination> examination, Write audit) {
        try {
            return examination.get();
        } catch (ApiFailure e) {
            if (e.status().isMissingNode()) {
                throw e;
            }
            progress.clear();
            report.fail(
                    null,
                    audit.object().namespace() + "/" + audit.object().text(Fields.NAME)
                            + ": its members are not checked, as " + UserText.oneLine(String.valueOf(e.getMessage())));
            return Examination.NONE;
        }
    }

    /** Returns a note for each object that the user may not look up. Any other obstacle fails the run. */
    private List<Remark> notesOnLookups(Write audit, Map<Reference, Rule> references) {
        List<Remark> notes = new ArrayList<>();
        references.forEach((reference, rule) -> {
            LiveReferences.Answer answer = lookups.answerTo(reference);
            answer.obstacle().ifPresent(obstacle -> {
                String message = reference + " is not checked, as " + obstacle + " [" + rule.id() + "]";
                if (answer.isError()) {
                    report.fail(
                            null,
                            audit.object().namespace() + "/" + audit.object().text(Fields.NAME) + ": " + message);
                } else {
                    notes.add(Remark.note(rule.id(), reference.field(), message));
                }
            });
        });
        return notes;
    }

    private void judge(Write audit, List<Remark> notes, boolean hasLine) {
        ClusterDocument cluster = audit.object();
        if (audit.whyTooLarge().isPresent()) {
            report.fail(null, audit.whyTooLarge().get());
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
        report.add((hasLine ? result.withHealth(Health.of(audit)) : result)
                .withUnread(unread.of(result, cluster, policy)));
    }

    private String adviceOnOwner(ClusterDocument cluster, Owners.Owner owner) {
        return form.noteOnOwner(cluster, UserText.plain(owner.argument()))
                .orElseGet(() -> "the object's owner would undo an edit made here; make your changes with "
                        + owner.command(cluster.namespace()));
    }
}
