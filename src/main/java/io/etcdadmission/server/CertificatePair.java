package io.etcdadmission.server;

import java.nio.file.Path;
import java.security.cert.X509Certificate;
import java.time.Instant;
import org.springframework.boot.autoconfigure.ssl.PemSslBundleProperties;
import org.springframework.boot.autoconfigure.ssl.PropertiesSslBundle;
import org.springframework.boot.ssl.SslBundle;
import org.springframework.boot.ssl.pem.PemContent;
import org.springframework.core.NestedExceptionUtils;

/** A certificate chain and a key, as their files held them at one moment. */
record CertificatePair(PemContent chain, PemContent key) {
    static CertificatePair read(Path chainFile, Path keyFile) {
        return new CertificatePair(PemFiles.readChain(chainFile), PemFiles.readKey(keyFile));
    }

    /** Verifies the key. A mismatched pair would load, and every handshake fail while the process looks healthy. */
    SslBundle toBundle() {
        try {
            // Spring accepts the key of any certificate in a chain, such as the issuer's, so it is shown only the
            // first.
            bundle(chain.toString().replaceFirst("(?s)(END CERTIFICATE-+).*", "$1"), true);
        } catch (IllegalStateException e) {
            throw new PemFiles.Unusable("the private key does not belong to the first certificate of the chain");
        }
        try {
            SslBundle bundle = bundle(chain.toString(), false);
            bundle.getStores().getKeyStore();
            return bundle;
        } catch (IllegalStateException e) {
            throw new PemFiles.Unusable("the chain does not run from the serving certificate through its issuers ("
                    + NestedExceptionUtils.getMostSpecificCause(e).getMessage() + ")");
        }
    }

    private SslBundle bundle(String certificates, boolean verifyKey) {
        PemSslBundleProperties properties = new PemSslBundleProperties();
        properties.getKeystore().setCertificate(certificates);
        properties.getKeystore().setPrivateKey(key.toString());
        properties.getKeystore().setVerifyKeys(verifyKey);
        return PropertiesSslBundle.get(properties);
    }

    void requireValidAt(Instant now) {
        Instant start = leaf().getNotBefore().toInstant();
        if (now.isBefore(start) || now.isAfter(expiry())) {
            throw new PemFiles.Unusable("the certificate is valid only from " + start + " to " + expiry());
        }
    }

    Instant expiry() {
        return leaf().getNotAfter().toInstant();
    }

    private X509Certificate leaf() {
        return chain.getCertificates().get(0);
    }

    // The generated one would print the key.
    @Override
    public String toString() {
        return "the certificate that expires " + expiry();
    }
}
