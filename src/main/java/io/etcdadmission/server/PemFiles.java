package io.etcdadmission.server;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.ssl.pem.PemContent;

/** Reads the two files of a serving certificate, with errors that name the file at fault. */
public final class PemFiles {
    /** Thrown when a certificate or key cannot be used. The message is one clause that names the cause. */
    public static final class Unusable extends RuntimeException {
        Unusable(String message) {
            super(message, null, false, false);
        }
    }

    private PemFiles() {}

    public static PemContent readChain(Path file) {
        return read(file, "PEM certificate", PemContent::getCertificates);
    }

    public static PemContent readKey(Path file) {
        return read(file, "unencrypted PEM private key", PemContent::getPrivateKey);
    }

    private static PemContent read(Path file, String expected, Function<PemContent, @Nullable Object> parse) {
        String problem;
        try {
            PemContent content = PemContent.load(file);
            if (parse.apply(content) != null) {
                return content;
            }
            problem = "holds no " + expected;
        } catch (IOException e) {
            problem = Files.exists(file) ? "cannot be read" : "does not exist";
        } catch (IllegalStateException | IllegalArgumentException e) {
            // Go accepts such a certificate, so its maker has no reason to doubt it.
            problem = String.valueOf(e.getMessage()).contains("Empty issuer DN")
                    ? "holds a certificate whose issuer has no name, which Java refuses; issue it with a commonName"
                    : "holds no " + expected;
        }
        throw new Unusable("'" + file + "' " + problem);
    }
}
