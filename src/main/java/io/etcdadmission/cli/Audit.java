package io.etcdadmission.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.cli.report.Remark;
import io.etcdadmission.cli.report.Report;
import io.etcdadmission.cli.report.Result;
import io.etcdadmission.cluster.ClusterDocument;
import io.etcdadmission.cluster.ClusterReader;
import io.etcdadmission.cluster.FieldPath;
import io.etcdadmission.cluster.Fields;
import io.etcdadmission.cluster.Reference;
import io.etcdadmission.policy.Policy;
import io.etcdadmission.policy.Write;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;

/** Judges stored objects, with what they name and who owns them. */
record Audit(Policy policy, ClusterReader reader, Inventory inventory, Owners owners, Report report) {
    /** Runs {@code beforeOutput} once every call for these objects has returned. */
    void judge(List<ObjectNode> objects, Runnable beforeOutput) {
        List<ClusterDocument> clusters =
                objects.stream().map(json -> reader.read(json, "")).toList();
        lookUp(clusters.stream()
                .flatMap(cluster -> references(cluster).values().stream())
                .toList());
        lookUp(clusters.stream()
                .flatMap(cluster -> partsOfAuthority(cluster).stream())
                .toList());
        beforeOutput.run();
        clusters.forEach(this::judge);
    }

    /** Less those whose rule is switched off, which need no permission then. */
    private Map<FieldPath, Reference> references(ClusterDocument cluster) {
        Map<FieldPath, Reference> references = Reference.in(cluster);
        references
                .values()
                .removeIf(
                        reference -> policy.ruleOnAbsenceOf(reference, cluster).isEmpty());
        return references;
    }

    /** What the CA's Secret must hold, once that Secret was looked for and found. */
    private List<Reference> partsOfAuthority(ClusterDocument cluster) {
        Reference secret = references(cluster).get(Fields.CA_SECRET);
        return secret == null || !inventory.lookUp(secret).isFound()
                ? List.of()
                : Reference.withinAuthority(cluster).stream()
                        .filter(part -> policy.ruleOnAbsenceOf(part, cluster).isPresent())
                        .toList();
    }

    private void lookUp(List<Reference> references) {
        inventory.expect(references);
        references.forEach(inventory::lookUp);
    }

    private void judge(ClusterDocument cluster) {
        Set<Reference> missing = new HashSet<>();
        List<Remark> notes = new ArrayList<>();
        BiConsumer<FieldPath, Reference> check = (field, reference) -> {
            Inventory.Answer answer = inventory.lookUp(reference);
            if (answer.isMissing()) {
                missing.add(reference);
            }
            answer.obstacle().ifPresent(obstacle -> {
                String rule =
                        policy.ruleOnAbsenceOf(reference, cluster).orElseThrow().id();
                String message = reference + " is not checked, as " + obstacle + " [" + rule + "]";
                if (answer.isError()) {
                    report.fail(null, cluster.namespace() + "/" + cluster.text(Fields.NAME) + ": " + message);
                } else {
                    notes.add(new Remark(Remark.Level.NOTE, rule, field, null, message));
                }
            });
        };
        references(cluster).forEach(check);
        partsOfAuthority(cluster).forEach(part -> check.accept(Fields.CA_SECRET, part));
        Write audit = Write.audit(cluster, missing);
        if (!ModelLimit.admits(audit, null, report)) {
            return;
        }
        List<Remark> remarks = new ArrayList<>(Remark.of(policy.validateInFull(audit), field -> null));
        Optional<Owners.Owner> owner = owners.of(cluster);
        if (owner.isPresent() && !remarks.isEmpty()) {
            notes.add(new Remark(
                    Remark.Level.NOTE,
                    "",
                    Owners.REFERENCES,
                    null,
                    "its owner would undo an edit made here; make any with "
                            + owner.get().command(cluster.namespace())));
        }
        remarks.addAll(notes);
        report.add(new Result(
                null,
                cluster.namespace(),
                cluster.text(Fields.NAME),
                owner.map(Owners.Owner::argument).orElse(null),
                remarks));
    }
}
