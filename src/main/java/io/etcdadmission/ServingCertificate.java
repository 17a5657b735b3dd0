package io.etcdadmission;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.ssl.pem.PemContent;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;

/** Hands the PEM files to Spring, after reading them once so that an error can name the flag at fault. */
final class ServingCertificate {
    static final String CERTIFICATE_FLAG = "--tls-cert-file";
    static final String KEY_FLAG = "--tls-private-key-file";

    private static final String BUNDLE = "serving";
    private static final String KEYSTORE = "spring.ssl.bundle.pem." + BUNDLE + ".keystore.";

    private ServingCertificate() {}

    static Map<String, Object> springProperties(
            @Nullable Path certificate, @Nullable Path key, CommandLine commandLine) {
        if (certificate == null || key == null) {
            throw new ParameterException(
                    commandLine, CERTIFICATE_FLAG + " and " + KEY_FLAG + " go together; give both");
        }
        check(CERTIFICATE_FLAG, certificate, "PEM certificate", PemContent::getCertificates, commandLine);
        check(KEY_FLAG, key, "unencrypted PEM private key", PemContent::getPrivateKey, commandLine);
        return Map.ofEntries(
                Map.entry("server.ssl.bundle", BUNDLE),
                Map.entry(KEYSTORE + "certificate", certificate.toAbsolutePath()),
                Map.entry(KEYSTORE + "private-key", key.toAbsolutePath()),
                // Otherwise a mismatched pair loads, and every handshake fails while the process looks healthy.
                Map.entry(KEYSTORE + "verify-keys", true));
    }

    private static void check(
            String flag, Path file, String content, Function<PemContent, ?> parse, CommandLine commandLine) {
        String problem;
        try {
            if (parse.apply(PemContent.load(file)) != null) {
                return;
            }
            problem = "holds no " + content;
        } catch (IOException e) {
            problem = Files.exists(file) ? "cannot be read" : "does not exist";
        } catch (IllegalStateException | IllegalArgumentException e) {
            problem = "holds no " + content;
        }
        throw new ParameterException(commandLine, flag + ": '" + file + "' " + problem);
    }
}
