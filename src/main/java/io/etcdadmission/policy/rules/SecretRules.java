package io.etcdadmission.policy.rules;

import static io.etcdadmission.cluster.Fields.CREDENTIAL_NAME;
import static io.etcdadmission.cluster.Fields.CREDENTIAL_SECRET;
import static io.etcdadmission.text.UserText.quoted;

import io.etcdadmission.cluster.ClusterDocument;
import io.etcdadmission.cluster.FieldPath;
import io.etcdadmission.cluster.Fields;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Scope;
import io.etcdadmission.policy.Severity;
import io.etcdadmission.policy.Write;
import io.etcdadmission.policy.kubernetes.Syntax;
import java.util.List;
import java.util.function.Consumer;

final class SecretRules {
    static final Rule SECRET_NAME = new Rule(
            "secret-name",
            Severity.HARMFUL,
            Scope.STATE,
            "A Secret's name that is no DNS subdomain, or a credential secret with no name.",
            SecretRules::secretName);

    static final Rule CREDENTIAL_NAMESPACE = new Rule(
            "credential-namespace",
            Severity.HARMFUL,
            Scope.STATE,
            "A credential secret in another namespace. The operator would read it as cluster-admin, and send it to an"
                    + " image of the author's choice.",
            SecretRules::credentialNamespace);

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
}
