package io.etcdadmission.server;

import java.nio.file.Path;
import java.security.cert.X509Certificate;
import java.time.Instant;
import org.springframework.boot.autoconfigure.ssl.PemSslBundleProperties;
import org.springframework.boot.autoconfigure.ssl.PropertiesSslBundle;
import org.springframework.boot.ssl.SslBundle;
import org.springframework.boot.ssl.pem.PemContent;

/** A certificate chain and a key, as their files held them at one moment. */
record CertificatePair(PemContent chain, PemContent key) {
    static CertificatePair read(Path chainFile, Path keyFile) {
        return new CertificatePair(PemFiles.readChain(chainFile), PemFiles.readKey(keyFile));
    }

    /**
     * Builds the bundle, but refuses a pair that would load and then fail every call while the process looks healthy.
     */
    SslBundle toBundle() {
        Instant start = leaf().getNotBefore().toInstant();
        Instant now = Instant.now();
        if (now.isBefore(start) || now.isAfter(expiry())) {
            throw new PemFiles.Unusable("the certificate is valid only from " + start + " to " + expiry());
        }
        try {
            // Verify with only the first certificate, as Spring accepts the key of any in a chain, even the issuer's.
            bundle(chain.toString().replaceFirst("(?s)(END CERTIFICATE-+).*", "$1"), true);
        } catch (IllegalStateException e) {
            throw new PemFiles.Unusable("the private key does not belong to the first certificate of the chain,"
                    + " or is not RSA, Ed25519 or on a NIST curve");
        }
        return bundle(chain.toString(), false);
    }

    private SslBundle bundle(String certificates, boolean verifyKey) {
        PemSslBundleProperties properties = new PemSslBundleProperties();
        // The store exists only in memory. PKCS12 would refuse a chain with a spare certificate, which callers accept.
        properties.getKeystore().setType("JKS");
        properties.getKey().setPassword("unused");
        properties.getKeystore().setCertificate(certificates);
        properties.getKeystore().setPrivateKey(key.toString());
        properties.getKeystore().setVerifyKeys(verifyKey);
        return PropertiesSslBundle.get(properties);
    }

    Instant expiry() {
        return leaf().getNotAfter().toInstant();
    }

    private X509Certificate leaf() {
        return chain.getCertificates().get(0);
    }

    // The record's generated toString would print the private key.
    @Override
    public String toString() {
        return "the certificate that expires " + expiry();
    }
}
