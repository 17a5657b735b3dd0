package io.etcdadmission.observe;

import io.etcdadmission.etcd.Url;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLParameters;
import org.apache.hc.core5.ssl.SSLContextBuilder;

/**
 * What the user has given for calling etcd, as for etcdctl.
 *
 * @param authorities empty for those of the system
 */
public record EtcdCredentials(
        List<X509Certificate> authorities, Optional<Identity> identity, Optional<Login> login, boolean skipsVerifying) {
    private static final char[] UNUSED_PASSWORD = {'-'};

    public record Identity(List<X509Certificate> chain, PrivateKey key) {}

    public record Login(String user, String password) {
        // The generated method would print the password.
        @Override
        public String toString() {
            return user;
        }
    }

    public boolean impliesTls() {
        return !authorities.isEmpty() || identity.isPresent() || skipsVerifying;
    }

    EtcdCredentials withoutLogin() {
        return new EtcdCredentials(authorities, identity, Optional.empty(), skipsVerifying);
    }

    /**
     * Makes the engine for one connection. The API server vouches for the pod behind a forwarded port, so there the host's name is
     * never checked, and the issuer only if the user has named one or a password is at stake.
     *
     * @param served gets the server's certificate, even if the handshake then fails
     */
    SSLEngine engine(Url url, boolean isForwarded, String protocol, Consumer<X509Certificate> served)
            throws IOException {
        boolean verifies = !skipsVerifying && (!isForwarded || !authorities.isEmpty() || login.isPresent());
        try {
            KeyStore store = KeyStore.getInstance("JKS");
            store.load(null, null);
            for (X509Certificate authority : authorities) {
                store.setCertificateEntry("root-" + store.size(), authority);
            }
            SSLContextBuilder context = SSLContextBuilder.create()
                    .loadTrustMaterial(verifies && authorities.isEmpty() ? null : store, (chain, type) -> {
                        served.accept(chain[0]);
                        return !verifies;
                    });
            if (identity.isPresent()) {
                store.setKeyEntry(
                        "client",
                        identity.get().key,
                        UNUSED_PASSWORD,
                        identity.get().chain.toArray(X509Certificate[]::new));
                context.loadKeyMaterial(store, UNUSED_PASSWORD);
            }
            SSLEngine engine = context.build().createSSLEngine(url.host(), url.portNumber());
            engine.setUseClientMode(true);
            SSLParameters parameters = engine.getSSLParameters();
            parameters.setEndpointIdentificationAlgorithm(verifies && !isForwarded ? "HTTPS" : null);
            parameters.setApplicationProtocols(new String[] {protocol});
            engine.setSSLParameters(parameters);
            return engine;
        } catch (GeneralSecurityException e) {
            throw new SSLException(e);
        }
    }
}
