package io.etcdadmission.apiserver.delegation;

import static io.etcdadmission.text.UserText.quoted;

import io.etcdadmission.apiserver.ApiError;
import java.security.GeneralSecurityException;
import java.security.cert.CertPathBuilder;
import java.security.cert.CertStore;
import java.security.cert.CollectionCertStoreParameters;
import java.security.cert.PKIXBuilderParameters;
import java.security.cert.TrustAnchor;
import java.security.cert.X509CertSelector;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import javax.naming.NamingException;
import javax.naming.directory.Attribute;
import javax.naming.ldap.LdapName;
import javax.naming.ldap.Rdn;

/**
 * The CAs and names of the client certificates whose identity headers are trusted.
 *
 * @param allowedNames empty to allow any
 */
record FrontProxy(List<X509Certificate> authorities, List<String> allowedNames) {
    private static final List<String> CLIENT_USAGES = List.of("1.3.6.1.5.5.7.3.2", "2.5.29.37.0");

    /** Runs for each request, as certificates expire and the authorities change while a connection stays open. */
    void verify(List<X509Certificate> chain) {
        X509Certificate leaf = chain.get(0);
        try {
            requireAuthority(chain);
            List<String> usages = leaf.getExtendedKeyUsage();
            if (usages != null && CLIENT_USAGES.stream().noneMatch(usages::contains)) {
                throw refusal("is not for client authentication");
            }
            String name = commonName(leaf);
            if (!allowedNames.isEmpty() && !allowedNames.contains(name)) {
                throw refusal("is for " + quoted(name) + ", which is not among the requestheader-allowed-names");
            }
        } catch (GeneralSecurityException | NamingException e) {
            throw refusal("has expired, or is not from the requestheader-client-ca-file");
        }
    }

    private void requireAuthority(List<X509Certificate> chain) throws GeneralSecurityException {
        Instant now = Instant.now();
        // Java would go on trusting an authority that has expired.
        Set<TrustAnchor> anchors = authorities.stream()
                .filter(authority -> !now.isBefore(authority.getNotBefore().toInstant())
                        && !now.isAfter(authority.getNotAfter().toInstant()))
                .map(authority -> new TrustAnchor(authority, null))
                .collect(Collectors.toSet());
        X509CertSelector leaf = new X509CertSelector();
        leaf.setCertificate(chain.get(0));
        PKIXBuilderParameters parameters = new PKIXBuilderParameters(anchors, leaf);
        parameters.setRevocationEnabled(false);
        parameters.addCertStore(CertStore.getInstance("Collection", new CollectionCertStoreParameters(chain)));
        CertPathBuilder.getInstance("PKIX").build(parameters);
    }

    /** Returns the certificate's common name. If it has several, the last one counts, as in Go. */
    private static String commonName(X509Certificate certificate) throws NamingException {
        String name = "";
        for (Rdn part : new LdapName(certificate.getSubjectX500Principal().getName()).getRdns()) {
            Attribute common = part.toAttributes().get("CN");
            name = common == null ? name : String.valueOf(common.get());
        }
        return name;
    }

    static ApiError refusal(String problem) {
        return ApiError.unauthorized("the client certificate " + problem + "; call this API through kube-apiserver");
    }
}
