package io.etcdadmission.e2e;

import java.io.IOException;
import java.math.BigInteger;
import java.net.http.HttpClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Date;
import java.util.List;
import java.util.UUID;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import javax.security.auth.x500.X500Principal;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.ExtendedKeyUsage;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.asn1.x509.KeyPurposeId;
import org.bouncycastle.cert.X509v3CertificateBuilder;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.springframework.boot.ssl.SslBundle;
import org.springframework.boot.ssl.pem.PemContent;
import org.springframework.boot.ssl.pem.PemSslStoreBundle;
import org.springframework.boot.ssl.pem.PemSslStoreDetails;

/** A fresh pair as PEM files, for 127.0.0.1 and the Service of a {@link HelmRelease}. */
public record TestCertificate(Path certificate, Path key) {
    /** No usages means any. */
    public record Subject(String name, boolean isAuthority, List<KeyPurposeId> usages, List<String> hosts) {
        public Subject(String name, boolean isAuthority, List<KeyPurposeId> usages) {
            this(name, isAuthority, usages, List.of("127.0.0.1", HelmRelease.HOST));
        }

        public static Subject any(boolean isAuthority) {
            return new Subject("CN=" + UUID.randomUUID(), isAuthority, List.of());
        }

        public static Subject client(String name) {
            return new Subject(name, false, List.of(KeyPurposeId.id_kp_clientAuth));
        }
    }

    /** Self-signed, and able to issue others. */
    public static TestCertificate writeTo(Path folder) throws Exception {
        return writeTo(folder, Duration.ofDays(1));
    }

    public static TestCertificate writeTo(Path folder, Duration until) throws Exception {
        return write(folder, "EC", null, Subject.any(true), Duration.ofHours(-1), until);
    }

    /** Self-signed. Not the usual kind here, as making the key is slow. */
    static TestCertificate writeRsaTo(Path folder) throws Exception {
        return writeRsaTo(folder, Subject.any(true));
    }

    static TestCertificate writeRsaTo(Path folder, Subject subject) throws Exception {
        return write(folder, "RSA", null, subject, Duration.ofHours(-1), Duration.ofDays(1));
    }

    public TestCertificate issue(Path folder) throws Exception {
        return issue(folder, Duration.ofHours(-1), Duration.ofDays(1));
    }

    /** Valid between two distances from now. */
    public TestCertificate issue(Path folder, Duration from, Duration until) throws Exception {
        return write(folder, "EC", this, Subject.any(false), from, until);
    }

    public TestCertificate issue(Path folder, Subject subject) throws Exception {
        return write(folder, "EC", this, subject, Duration.ofHours(-1), Duration.ofDays(1));
    }

    private static TestCertificate write(
            Path folder, String algorithm, TestCertificate issuer, Subject subject, Duration from, Duration until)
            throws Exception {
        KeyPairGenerator generator = KeyPairGenerator.getInstance(algorithm);
        generator.initialize(algorithm.equals("EC") ? 256 : 2048);
        KeyPair pair = generator.generateKeyPair();
        X500Principal name = new X500Principal(subject.name());
        Instant now = Instant.now();
        GeneralName[] hosts = subject.hosts().stream()
                .map(host ->
                        new GeneralName(host.equals("127.0.0.1") ? GeneralName.iPAddress : GeneralName.dNSName, host))
                .toArray(GeneralName[]::new);
        X509v3CertificateBuilder builder = new JcaX509v3CertificateBuilder(
                        issuer == null ? name : issuer.parsed().getSubjectX500Principal(),
                        BigInteger.valueOf(now.toEpochMilli()),
                        Date.from(now.plus(from)),
                        Date.from(now.plus(until)),
                        name,
                        pair.getPublic())
                .addExtension(Extension.basicConstraints, true, new BasicConstraints(subject.isAuthority()));
        if (hosts.length > 0) {
            builder.addExtension(Extension.subjectAlternativeName, false, new GeneralNames(hosts));
        }
        PrivateKey signer =
                issuer == null ? pair.getPrivate() : PemContent.load(issuer.key).getPrivateKey();
        if (!subject.usages().isEmpty()) {
            builder.addExtension(
                    Extension.extendedKeyUsage,
                    false,
                    new ExtendedKeyUsage(subject.usages().toArray(KeyPurposeId[]::new)));
        }
        byte[] certificate = builder.build(new JcaContentSignerBuilder(
                                signer.getAlgorithm().equals("RSA") ? "SHA256withRSA" : "SHA256withECDSA")
                        .build(signer))
                .getEncoded();
        Files.createDirectories(folder);
        return new TestCertificate(
                writePem(folder.resolve("tls.crt"), "CERTIFICATE", certificate),
                writePem(
                        folder.resolve("tls.key"),
                        "PRIVATE KEY",
                        pair.getPrivate().getEncoded()));
    }

    public X509Certificate parsed() throws IOException {
        return PemContent.load(certificate).getCertificates().get(0);
    }

    /** The webhook and kube-apiserver spell these alike. */
    public List<String> flags() {
        return List.of("--tls-cert-file=" + certificate, "--tls-private-key-file=" + key);
    }

    String caBundle() throws IOException {
        return Base64.getEncoder().encodeToString(Files.readAllBytes(certificate));
    }

    HttpClient trustingClient() throws IOException, GeneralSecurityException {
        return HttpClient.newBuilder().sslContext(trustingContext()).build();
    }

    KeyManager[] keyManagers() {
        PemSslStoreDetails pair =
                PemSslStoreDetails.forCertificate("file:" + certificate).withPrivateKey("file:" + key);
        return SslBundle.of(new PemSslStoreBundle(pair, null)).getManagers().getKeyManagers();
    }

    SSLContext trustingContext(KeyManager... keys) throws IOException, GeneralSecurityException {
        KeyStore roots = KeyStore.getInstance(KeyStore.getDefaultType());
        roots.load(null, null);
        roots.setCertificateEntry("root", parsed());
        TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(roots);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(keys, trust.getTrustManagers(), null);
        return context;
    }

    static Path writePem(Path file, String label, byte[] content) throws IOException {
        String body = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(content);
        return Files.writeString(file, "-----BEGIN " + label + "-----\n" + body + "\n-----END " + label + "-----\n");
    }
}
