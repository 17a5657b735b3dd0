package io.etcdadmission.policy.rules;

import io.etcdadmission.cluster.Fields;
import io.etcdadmission.cluster.Reference;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Scope;
import io.etcdadmission.policy.Severity;
import io.etcdadmission.policy.Write;
import java.util.function.Consumer;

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

    static final Rule SECRET_INVALID = new Rule(
            "secret-invalid",
            Severity.HARMFUL,
            Scope.REFERENCES,
            "An `externalCASecret` without a PEM certificate in `ca.pem`, or without a PKCS #1 RSA key in `ca-key.pem`. The operator crashes, or makes no pod.",
            ReferenceRules::secretInvalid);

    private ReferenceRules() {}

    private static void secretInvalid(Write write, Consumer<Fault> report) {
        for (Reference part : Reference.withinAuthority(write.object())) {
            if (write.missing().contains(part)) {
                report.accept(
                        part.kind() == Reference.Kind.CA_CERTIFICATE
                                ? new Fault(
                                        Fields.CA_SECRET,
                                        part
                                                + " has no PEM certificate in ca.pem, so the operator cannot sign with it, and may crash for every cluster when it tries",
                                        "store the CA's certificate there as PEM")
                                : new Fault(
                                        Fields.CA_SECRET,
                                        part
                                                + " has no PKCS #1 RSA key in ca-key.pem, so the operator cannot issue certificates, and never creates the pods that need one",
                                        "convert the CA's key with openssl rsa -traditional, or use a CA that has an RSA key"));
            }
        }
    }

    private static Rule.Check missing(Reference.Kind kind, String fix) {
        return (write, report) -> Reference.in(write.object()).forEach((field, reference) -> {
            if (reference.kind() == kind && write.missing().contains(reference)) {
                report.accept(new Fault(field, reference + " does not exist", fix));
            }
        });
    }
}
