package io.etcdadmission.policy.rules;

import static io.etcdadmission.cluster.CertificateRole.PEER;
import static io.etcdadmission.cluster.CertificateRole.SERVER;

import io.etcdadmission.cluster.CertificateRole;
import io.etcdadmission.cluster.FieldPath;
import io.etcdadmission.cluster.Fields;
import io.etcdadmission.cluster.Secure.Tls;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Scope;
import io.etcdadmission.policy.Severity;
import io.etcdadmission.policy.Write;
import java.util.HashSet;
import java.util.List;
import java.util.function.Consumer;

final class TlsChangeRules {
    static final Rule TLS_IMMUTABLE = new Rule(
            "tls-immutable",
            Severity.HARMFUL,
            Scope.CHANGE,
            "Server or peer TLS switched on or off. The pods' flags would change, but not their mounts.",
            TlsChangeRules::immutable);

    static final Rule TLS_CHANGE_IGNORED = new Rule(
            "tls-change-ignored",
            Severity.ADVISORY,
            Scope.CHANGE,
            "A new Secret or source for the server or peer certificate, or a new CA or SANs. Mounts stay and nothing is"
                    + " reissued. The client's Secret may change.",
            TlsChangeRules::changeIgnored);

    private static final List<CertificateRole> MOUNTED = List.of(SERVER, PEER);

    private TlsChangeRules() {}

    private static void immutable(Write write, Consumer<Fault> report) {
        Tls before = write.stored().spec().secure().tls();
        Tls after = write.object().spec().secure().tls();
        for (CertificateRole role : MOUNTED) {
            if (before.has(role) != after.has(role)
                    && TlsRules.isReadable(write.stored(), role)
                    && TlsRules.isReadable(write.object(), role)) {
                Tls on = after.has(role) ? after : before;
                report.accept(new Fault(
                        on.generates(role) ? role.generateField() : role.secretField(),
                        role + " TLS cannot be switched " + (after.has(role) ? "on" : "off") + " after creation",
                        "keep the stored value, or create a new cluster and move the data there"));
            }
        }
    }

    private static void changeIgnored(Write write, Consumer<Fault> report) {
        Tls before = write.stored().spec().secure().tls();
        Tls after = write.object().spec().secure().tls();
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
            report.accept(notReissued(Fields.CA_SECRET));
        }
        if (!new HashSet<>(before.autoTLSCert().extraServerCertSANs())
                .equals(new HashSet<>(after.autoTLSCert().extraServerCertSANs()))) {
            report.accept(notReissued(Fields.SANS));
        }
    }

    private static Fault notReissued(FieldPath field) {
        return new Fault(
                field,
                "the operator does not reissue a certificate that exists",
                "replace the contents of the generated Secrets yourself");
    }
}
