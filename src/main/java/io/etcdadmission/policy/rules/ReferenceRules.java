package io.etcdadmission.policy.rules;

import io.etcdadmission.cluster.Reference;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Scope;
import io.etcdadmission.policy.Severity;

/** Rules on what a cluster names. Only an audit looks those up, as the webhook calls no API. */
final class ReferenceRules {
    static final Rule SECRET_MISSING = new Rule(
            "secret-missing",
            Severity.HARMFUL,
            Scope.REFERENCES,
            "A named Secret that does not exist. Pods cannot mount it, and the operator stops at it.",
            missing(Reference.Kind.SECRET, "create it, or name one that exists"));

    static final Rule STORAGE_CLASS_MISSING = new Rule(
            "storage-class-missing",
            Severity.ADVISORY,
            Scope.REFERENCES,
            "A named StorageClass that does not exist. Bound claims keep working, but a new member gets a volume only"
                    + " if one is made by hand.",
            missing(Reference.Kind.STORAGE_CLASS, "create it, or a volume of that class for each new member"));

    private ReferenceRules() {}

    private static Rule.Check missing(Reference.Kind kind, String fix) {
        return (write, report) -> Reference.in(write.object()).forEach((field, reference) -> {
            if (reference.kind() == kind && write.missing().contains(reference)) {
                report.accept(new Fault(field, reference + " does not exist", fix));
            }
        });
    }
}
