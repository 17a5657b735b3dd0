package io.etcdadmission.policy.rules.document;

import io.etcdadmission.cluster.Reference;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Scope;
import io.etcdadmission.policy.Severity;

/** Rules on the objects that a cluster names. Only an audit looks those up, as the webhook calls no API. */
public final class ReferenceRules {
    public static final Rule STORAGE_CLASS_MISSING = Rule.onAnyDocument(
            "storage-class-missing",
            Severity.ADVISORY,
            Scope.REFERENCES,
            "The StorageClass that the cluster names should exist.",
            missing(Reference.Kind.STORAGE_CLASS, "create it, or a volume of that class for each new member"));

    private ReferenceRules() {}

    public static Rule.Check missing(Reference.Kind kind, String fix) {
        return (write, report) -> write.form().references(write.object()).forEach((field, reference) -> {
            if (reference.kind() == kind && write.missing().contains(reference)) {
                report.accept(new Fault(field, reference + " does not exist", fix));
            }
        });
    }
}
