package io.etcdadmission.kubeclient;

import static io.etcdadmission.kubeclient.Kubeconfig.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.net.InetAddresses;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.net.ssl.SNIHostName;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.X509TrustManager;
import org.apache.commons.lang3.StringUtils;
import org.apache.hc.client5.http.protocol.HttpClientContext;
import org.apache.hc.client5.http.ssl.TlsSocketStrategy;
import org.apache.hc.client5.http.ssl.TrustAllStrategy;
import org.apache.hc.core5.http.protocol.HttpContext;
import org.apache.hc.core5.ssl.SSLContextBuilder;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.ssl.SslBundle;
import org.springframework.boot.ssl.pem.PemContent;

/** Secures each new connection with the cluster's CA as it is at that moment, and the call's client certificate. */
record ClusterTls(JsonNode cluster) implements TlsSocketStrategy {
    // Debian and Ubuntu, Red Hat, SUSE, and Alpine and macOS.
    private static final List<String> SYSTEM_ROOTS = List.of(
            "/etc/ssl/certs/ca-certificates.crt",
            "/etc/pki/tls/certs/ca-bundle.crt",
            "/etc/ssl/ca-bundle.pem",
            "/etc/ssl/cert.pem");
    private static final char[] UNUSED_PASSWORD = {'-'};

    @Override
    public SSLSocket upgrade(Socket plain, String host, int port, @Nullable Object attachment, HttpContext call)
            throws IOException {
        SSLSocket socket =
                (SSLSocket) context((Credentials) HttpClientContext.cast(call).getUserToken())
                        .getSocketFactory()
                        .createSocket(plain, nameOf(host), port, true);
        socket.setSSLParameters(withName(socket.getSSLParameters()));
        socket.startHandshake();
        return socket;
    }

    SSLEngine engine(Credentials caller, String host, int port) throws IOException {
        SSLEngine engine = context(caller).createSSLEngine(nameOf(host), port);
        engine.setUseClientMode(true);
        engine.setSSLParameters(withName(engine.getSSLParameters()));
        return engine;
    }

    private boolean isVerified() {
        return !cluster.path("insecure-skip-tls-verify").asBoolean();
    }

    private String nameOf(String host) {
        return StringUtils.defaultIfEmpty(text(cluster, "tls-server-name"), host);
    }

    private SSLParameters withName(SSLParameters parameters) {
        parameters.setEndpointIdentificationAlgorithm(isVerified() ? "HTTPS" : null);
        String stated = nameOf("");
        // By itself the JDK sends no name that lacks a dot, such as kubernetes.
        if (!stated.isEmpty() && !InetAddresses.isInetAddress(stated)) {
            parameters.setServerNames(List.of(new SNIHostName(stated)));
        }
        return parameters;
    }

    private SSLContext context(Credentials caller) throws IOException {
        try {
            KeyStore roots = emptyStore();
            for (X509Certificate root : roots()) {
                roots.setCertificateEntry("root-" + roots.size(), root);
            }
            KeyStore own = emptyStore();
            if (!caller.certificate().isEmpty()) {
                PrivateKey key =
                        read(caller.key(), PemContent::getPrivateKey, "client key is no unencrypted PEM private key");
                List<X509Certificate> chain =
                        read(caller.certificate(), PemContent::getCertificates, "client certificate is not in PEM");
                own.setKeyEntry("client", key, UNUSED_PASSWORD, chain.toArray(X509Certificate[]::new));
            }
            return SSLContextBuilder.create()
                    .loadTrustMaterial(roots, isVerified() ? null : TrustAllStrategy.INSTANCE)
                    .loadKeyMaterial(own, UNUSED_PASSWORD)
                    .build();
        } catch (GeneralSecurityException e) {
            throw new SSLException(e);
        }
    }

    private List<X509Certificate> roots() {
        String authority = Kubeconfig.pem(cluster, "certificate-authority");
        if (!authority.isEmpty()) {
            return read(authority, PemContent::getCertificates, "certificate authority is not in PEM");
        }
        X509TrustManager ofJvm =
                (X509TrustManager) SslBundle.systemDefault().getManagers().getTrustManagers()[0];
        Stream<X509Certificate> ofSystem = Stream.concat(
                        Stream.ofNullable(System.getenv("SSL_CERT_FILE")), SYSTEM_ROOTS.stream())
                .filter(file -> Files.isRegularFile(Path.of(file)))
                .limit(1)
                .flatMap(file -> read(
                        Kubeconfig.contentOf(file),
                        PemContent::getCertificates,
                        "cluster has no CA, and " + file + " is not in PEM")
                        .stream());
        return Stream.concat(Stream.of(ofJvm.getAcceptedIssuers()), ofSystem).toList();
    }

    // PKCS12 would refuse a chain with a spare certificate, which kubectl sends.
    private static KeyStore emptyStore() throws GeneralSecurityException, IOException {
        KeyStore store = KeyStore.getInstance("JKS");
        store.load(null, null);
        return store;
    }

    private static <T> T read(String pem, Function<PemContent, @Nullable T> part, String problem) {
        try {
            return Optional.ofNullable(PemContent.of(pem)).map(part).orElseThrow();
        } catch (IllegalArgumentException | IllegalStateException | NoSuchElementException e) {
            throw new ApiFailure("the kubeconfig's " + problem + "; correct it");
        }
    }
}
