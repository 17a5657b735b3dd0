package io.etcdadmission.forms.kstone;

import static io.etcdadmission.forms.kstone.KstoneFields.CREDENTIAL_NAME;
import static io.etcdadmission.forms.kstone.KstoneFields.CREDENTIAL_SECRET;
import static io.etcdadmission.policy.Check.onFields;
import static io.etcdadmission.policy.Scope.REFERENCES;
import static io.etcdadmission.policy.Scope.STATE;
import static io.etcdadmission.policy.Severity.HARMFUL;
import static io.etcdadmission.text.UserText.quoted;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.Reference;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Write;
import io.etcdadmission.policy.kubernetes.Syntax;
import io.etcdadmission.policy.rules.ReferenceRules;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

final class SecretRules {
    static final List<Rule> ALL = List.of(
            new Rule("secret-name", HARMFUL, STATE, onFields(SecretRules::secretName, KstoneFields.SECURE)),
            new Rule(
                    "credential-namespace",
                    HARMFUL,
                    STATE,
                    onFields(SecretRules::credentialNamespace, KstoneFields.SECURE)),
            new Rule(
                    "secret-missing",
                    HARMFUL,
                    REFERENCES,
                    onFields(SecretRules::secretMissing, KstoneFields.SECURE).withContext()),
            new Rule(
                    "secret-invalid",
                    HARMFUL,
                    REFERENCES,
                    onFields(SecretRules::secretInvalid, KstoneFields.SECURE).withContext()));

    private SecretRules() {}

    static void secretName(Write write, Consumer<Fault> report) {
        ClusterDocument object = write.object();
        for (FieldPath field : KstoneFields.SECRET_NAMES) {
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
        FieldPath field = KstoneFields.CREDENTIAL_NAMESPACE;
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

    private static void secretMissing(Write write, Consumer<Fault> report) {
        ClusterDocument object = write.object();
        for (FieldPath field : KstoneFields.SECRET_NAMES) {
            String stated = field.equals(CREDENTIAL_NAME) ? object.text(KstoneFields.CREDENTIAL_NAMESPACE) : "";
            Reference secret = new Reference(
                    field, Reference.SECRET, stated.isEmpty() ? object.namespace() : stated, object.text(field), false);
            ReferenceRules.ifAbsent(secret, write, "create it, or name one that exists")
                    .ifPresent(report);
        }
    }

    private static void secretInvalid(Write write, Consumer<Fault> report) {
        ClusterDocument object = write.object();
        FieldPath field = KstoneFields.CA_SECRET;
        boolean signs = Stream.of(CertificateRole.values())
                .anyMatch(role -> object.written(role.generateField()).booleanValue());
        if (object.text(field).isEmpty() || !signs) {
            return;
        }
        Reference secret = new Reference(field, Reference.SECRET, object.namespace(), object.text(field), true);
        JsonNode content = write.context().related().find(secret).content().orElse(null);
        if (content != null && !AuthoritySecret.hasCertificate(content)) {
            report.accept(new Fault(
                    field,
                    secret
                            + " has no PEM certificate in ca.pem, so the operator cannot sign with it, and may crash for every cluster when it tries",
                    "store the CA's certificate there as PEM"));
        }
        if (content != null && !AuthoritySecret.hasKey(content)) {
            report.accept(new Fault(
                    field,
                    secret
                            + " has no PKCS #1 RSA key in ca-key.pem, so the operator cannot issue certificates, and never creates the pods that need one",
                    "convert the CA's key with openssl rsa -traditional, or use a CA that has an RSA key"));
        }
    }
}
