package io.etcdadmission.forms.kstone;

import static io.etcdadmission.forms.kstone.CertificateRole.PEER;
import static io.etcdadmission.forms.kstone.CertificateRole.SERVER;
import static io.etcdadmission.policy.Check.onFields;
import static io.etcdadmission.policy.Scope.CHANGE;
import static io.etcdadmission.policy.Severity.ADVISORY;
import static io.etcdadmission.policy.Severity.HARMFUL;
import static io.etcdadmission.text.UserText.quoted;

import io.etcdadmission.document.FieldPath;
import io.etcdadmission.forms.kstone.Secure.Tls;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Write;
import java.util.HashSet;
import java.util.List;
import java.util.function.Consumer;

final class TlsChangeRules {
    static final List<Rule> ALL = List.of(
            new Rule("tls-immutable", HARMFUL, CHANGE, onFields(TlsChangeRules::immutable, KstoneFields.TLS)),
            new Rule(
                    "tls-change-ignored", ADVISORY, CHANGE, onFields(TlsChangeRules::changeIgnored, KstoneFields.TLS)));

    private static final List<CertificateRole> MOUNTED = List.of(SERVER, PEER);

    private TlsChangeRules() {}

    private static void immutable(Write write, Consumer<Fault> report) {
        Tls before = Spec.of(write.stored()).secure().tls();
        Tls after = Spec.of(write.object()).secure().tls();
        for (CertificateRole role : MOUNTED) {
            if (before.has(role) != after.has(role)
                    && TlsRules.isReadable(write.stored(), role)
                    && TlsRules.isReadable(write.object(), role)) {
                Tls on = after.has(role) ? after : before;
                report.accept(new Fault(
                        on.generates(role) ? role.generateField() : role.secretField(),
                        harmOfSwitching(role, after.has(role)),
                        "keep the stored value, or create a new cluster and move the data there"));
            }
        }
    }

    private static String harmOfSwitching(CertificateRole role, boolean on) {
        if (on) {
            return role + " TLS cannot be switched on after creation, as the pods would not mount the certificate";
        }
        return role == PEER
                ? "peer TLS cannot be switched off after creation, as the members would go on calling each other with https"
                : "switching server TLS off cuts off every client that uses https, and calls fail while the pods roll";
    }

    private static void changeIgnored(Write write, Consumer<Fault> report) {
        Tls before = Spec.of(write.stored()).secure().tls();
        Tls after = Spec.of(write.object()).secure().tls();
        String clientSecret = before.suppliedSecret(CertificateRole.CLIENT);
        if (!clientSecret.isEmpty() && !clientSecret.equals(after.suppliedSecret(CertificateRole.CLIENT))) {
            report.accept(new Fault(
                    CertificateRole.CLIENT.secretField(),
                    "the pods keep mounting the Secret " + quoted(clientSecret)
                            + ", and cannot start once it is deleted",
                    "keep that Secret for as long as the cluster exists"));
        } else if (before.generates(CertificateRole.CLIENT)
                && after.has(CertificateRole.CLIENT)
                && !after.generates(CertificateRole.CLIENT)) {
            report.accept(new Fault(
                    CertificateRole.CLIENT.secretField(),
                    "the pods keep mounting the generated client Secret, and cannot start once it is deleted",
                    "keep that Secret for as long as the cluster exists"));
        }
        for (CertificateRole role : MOUNTED) {
            boolean renamed = !before.suppliedSecret(role).equals(after.suppliedSecret(role));
            if (before.has(role) && after.has(role) && (renamed || before.generates(role) != after.generates(role))) {
                report.accept(new Fault(
                        renamed ? role.secretField() : role.generateField(),
                        "the pods keep the " + role + " Secret that they were created with",
                        "put the new certificate into that Secret instead"));
            }
        }
        if (!before.autoTLSCert().externalCASecret().equals(after.autoTLSCert().externalCASecret())) {
            report.accept(notReissued(KstoneFields.CA_SECRET));
        }
        if (!new HashSet<>(before.autoTLSCert().extraServerCertSANs())
                .equals(new HashSet<>(after.autoTLSCert().extraServerCertSANs()))) {
            report.accept(notReissued(KstoneFields.SANS));
        }
    }

    private static Fault notReissued(FieldPath field) {
        return new Fault(
                field,
                "the operator does not reissue a certificate that exists",
                "replace the contents of the generated Secrets yourself");
    }
}
