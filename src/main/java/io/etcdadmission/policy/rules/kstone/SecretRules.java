package io.etcdadmission.policy.rules.kstone;

import static io.etcdadmission.cluster.Fields.CREDENTIAL_NAME;
import static io.etcdadmission.cluster.Fields.CREDENTIAL_SECRET;
import static io.etcdadmission.text.UserText.quoted;

import io.etcdadmission.cluster.ClusterDocument;
import io.etcdadmission.cluster.FieldPath;
import io.etcdadmission.cluster.Fields;
import io.etcdadmission.cluster.Reference;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Scope;
import io.etcdadmission.policy.Severity;
import io.etcdadmission.policy.Write;
import io.etcdadmission.policy.kubernetes.Syntax;
import io.etcdadmission.policy.rules.document.ReferenceRules;
import java.util.List;
import java.util.function.Consumer;

public final class SecretRules {
    public static final Rule SECRET_NAME = new Rule(
            "secret-name",
            Severity.HARMFUL,
            Scope.STATE,
            "A Secret's name must be a DNS subdomain. `credentialSecret`, which holds the operator's etcd"
                    + " password, must have a name.",
            SecretRules::secretName);

    public static final Rule CREDENTIAL_NAMESPACE = new Rule(
            "credential-namespace",
            Severity.HARMFUL,
            Scope.STATE,
            "The credential secret must be in the cluster's own namespace.",
            SecretRules::credentialNamespace);

    public static final Rule SECRET_MISSING = new Rule(
            "secret-missing",
            Severity.HARMFUL,
            Scope.REFERENCES,
            "Every Secret that the cluster names must exist.",
            ReferenceRules.missing(Reference.Kind.SECRET, "create it, or name one that exists"));

    public static final Rule SECRET_INVALID = new Rule(
            "secret-invalid",
            Severity.HARMFUL,
            Scope.REFERENCES,
            "An `externalCASecret` must have a PEM certificate in `ca.pem`, and a PKCS #1 RSA key in"
                    + " `ca-key.pem`.",
            SecretRules::secretInvalid);

    private SecretRules() {}

    private static void secretName(Write write, Consumer<Fault> report) {
        ClusterDocument object = write.object();
        for (FieldPath field : Fields.SECRET_NAMES) {
            if (!object.text(field).isEmpty()) {
                Syntax.DNS_SUBDOMAIN.require(field, object.text(field), report);
            }
        }
        if (object.written(CREDENTIAL_SECRET).isObject()
                && object.text(CREDENTIAL_NAME).isEmpty()) {
            report.accept(new Fault(CREDENTIAL_NAME, "is required", "name the Secret, or remove credentialSecret"));
        }
    }

    private static void credentialNamespace(Write write, Consumer<Fault> report) {
        FieldPath field = Fields.CREDENTIAL_NAMESPACE;
        String written = write.object().text(field);
        String own = write.object().namespace();
        if (!written.isEmpty() && !written.equals(own)) {
            report.accept(new Fault(
                    field,
                    "the operator would send credentials from " + quoted(written)
                            + " to a cluster outside that namespace",
                    "put the Secret beside the cluster, and remove this field",
                    List.of(written, write.object().text(CREDENTIAL_NAME))));
        }
    }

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
}
