package io.etcdadmission.forms.kstone;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a Secret with a CA as the operator does. Nothing of its content is shown. */
final class AuthoritySecret {
    // Go takes the first block of a file, whatever text comes before it.
    private static final Pattern FIRST_BLOCK =
            Pattern.compile("(?ms)^-----BEGIN ([A-Z0-9 ]++)-----\\s*?$(.*?)^-----END \\1-----");

    private AuthoritySecret() {}

    static boolean hasCertificate(JsonNode secret) {
        Matcher block = blocksOf(secret, "ca.pem");
        return block.find() && isCertificate(block.group(2));
    }

    static boolean hasKey(JsonNode secret) {
        Matcher block = blocksOf(secret, "ca-key.pem");
        return block.find()
                && block.group(1).equals("RSA PRIVATE KEY")
                && !block.group(2).contains("ENCRYPTED");
    }

    private static Matcher blocksOf(JsonNode secret, String key) {
        byte[] file =
                Base64.getMimeDecoder().decode(secret.path("data").path(key).asText());
        return FIRST_BLOCK.matcher(new String(file, StandardCharsets.ISO_8859_1));
    }

    private static boolean isCertificate(String base64) {
        try {
            CertificateFactory.getInstance("X.509")
                    .generateCertificate(
                            new ByteArrayInputStream(Base64.getMimeDecoder().decode(base64)));
            return true;
        } catch (CertificateException | IllegalArgumentException e) {
            return false;
        }
    }
}
