package io.etcdadmission.policy.rules;

import io.etcdadmission.cluster.CertificateRole;
import io.etcdadmission.cluster.Secure.Tls;
import io.etcdadmission.cluster.UserText;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Scope;
import io.etcdadmission.policy.Severity;
import io.etcdadmission.policy.Write;
import java.util.List;
import java.util.function.Consumer;

final class TlsRules {
    static final Rule TLS_SOURCE_CONFLICT = new Rule(
            "tls-source-conflict",
            Severity.CORE,
            Scope.STATE,
            "A server, peer or client certificate that is both generated and supplied.",
            TlsRules::sourceConflict);

    private TlsRules() {}

    private static void sourceConflict(Write write, Consumer<Fault> report) {
        Tls tls = write.object().spec().secure().tls();
        for (CertificateRole role : CertificateRole.values()) {
            String secret = tls.suppliedSecret(role);
            if (tls.generates(role) && !secret.isEmpty()) {
                report.accept(new Fault(
                        role.generateField(),
                        "the " + role + " certificate is both generated and supplied in Secret "
                                + UserText.quoted(secret),
                        "set this to false, or clear externalCerts."
                                + role.secretField().leaf(),
                        List.of(secret)));
            }
        }
    }
}
