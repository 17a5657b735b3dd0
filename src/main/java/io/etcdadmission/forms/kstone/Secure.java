package io.etcdadmission.forms.kstone;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.SecretReference;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code spec.secure}: where certificates and credentials come from. An empty secret name means unset. */
record Secure(Tls tls, Auth auth) {
    static final Secure EMPTY = new Secure(Tls.EMPTY, Auth.EMPTY);

    public Secure {
        tls = requireNonNullElse(tls, Tls.EMPTY);
        auth = requireNonNullElse(auth, Auth.EMPTY);
    }

    record Tls(ExternalCerts externalCerts, AutoTlsCert autoTLSCert) {
        static final Tls EMPTY = new Tls(ExternalCerts.EMPTY, AutoTlsCert.EMPTY);

        public Tls {
            externalCerts = requireNonNullElse(externalCerts, ExternalCerts.EMPTY);
            autoTLSCert = requireNonNullElse(autoTLSCert, AutoTlsCert.EMPTY);
        }

        boolean has(CertificateRole role) {
            return generates(role) || !suppliedSecret(role).isEmpty();
        }

        String suppliedSecret(CertificateRole role) {
            return switch (role) {
                case SERVER -> externalCerts.serverSecret();
                case PEER -> externalCerts.peerSecret();
                case CLIENT -> externalCerts.clientSecret();
            };
        }

        boolean generates(CertificateRole role) {
            return switch (role) {
                case SERVER -> autoTLSCert.autoGenerateServerCert();
                case PEER -> autoTLSCert.autoGeneratePeerCert();
                case CLIENT -> autoTLSCert.autoGenerateClientCert();
            };
        }
    }

    record ExternalCerts(String serverSecret, String peerSecret, String clientSecret) {
        static final ExternalCerts EMPTY = new ExternalCerts("", "", "");

        public ExternalCerts {
            serverSecret = requireNonNullElse(serverSecret, "");
            peerSecret = requireNonNullElse(peerSecret, "");
            clientSecret = requireNonNullElse(clientSecret, "");
        }
    }

    record AutoTlsCert(
            boolean autoGenerateServerCert,
            boolean autoGeneratePeerCert,
            boolean autoGenerateClientCert,
            String externalCASecret,
            List<String> extraServerCertSANs) {
        static final AutoTlsCert EMPTY = new AutoTlsCert(false, false, false, "", List.of());

        public AutoTlsCert {
            externalCASecret = requireNonNullElse(externalCASecret, "");
            extraServerCertSANs = requireNonNullElse(extraServerCertSANs, List.of());
        }
    }

    record Auth(@Nullable SecretReference credentialSecret) {
        static final Auth EMPTY = new Auth(null);
    }
}
