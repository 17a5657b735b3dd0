package io.etcdadmission.cli;

import static java.util.Objects.requireNonNull;

import io.etcdadmission.etcd.GoValues;
import io.etcdadmission.observe.EtcdCredentials;
import io.etcdadmission.observe.Examiner;
import io.etcdadmission.text.UserText;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.ssl.pem.PemContent;
import picocli.CommandLine.Option;

/** The flags of the commands that ask etcd. Those for credentials are etcdctl's. */
final class EtcdOptions {
    @Option(names = "--status-only", description = "Judge the members by the status of their pods, and ask no etcd.")
    private boolean isStatusOnly;

    @Option(names = "--cacert", paramLabel = "FILE", description = "The CA of etcd's certificates.")
    private @Nullable String authority;

    @Option(names = "--cert", paramLabel = "FILE", description = "A client certificate for etcd.")
    private @Nullable String certificate;

    @Option(names = "--key", paramLabel = "FILE", description = "The key of that certificate.")
    private @Nullable String key;

    @Option(names = "--insecure-skip-tls-verify", description = "Accept any certificate from etcd.")
    private boolean skipsVerifying;

    void requireUnusedUnless(boolean isLive) {
        if (!isLive && (isStatusOnly || authority != null || certificate != null || key != null || skipsVerifying)) {
            throw new BadUsage("--status-only and the flags for TLS are for --live; add that, or leave them out");
        }
    }

    boolean isStatusOnly() {
        return isStatusOnly;
    }

    /** For a command that has no flag for a user. */
    Examiner examiner() {
        return new Examiner(credentials(Optional.empty(), name -> null), !isStatusOnly);
    }

    /** A flag that is not given is taken from the variable of etcdctl with that suffix. */
    EtcdCredentials credentials(Optional<EtcdCredentials.Login> login, Function<String, @Nullable String> variables) {
        Optional<List<X509Certificate>> chain = read("--cert", certificate, variables, PemContent::getCertificates);
        Optional<PrivateKey> privateKey = read("--key", key, variables, PemContent::getPrivateKey);
        if (chain.isPresent() != privateKey.isPresent()) {
            throw new BadUsage("--cert and --key go together; add the other one");
        }
        return new EtcdCredentials(
                read("--cacert", authority, variables, PemContent::getCertificates)
                        .orElse(List.of()),
                chain.map(certificates -> new EtcdCredentials.Identity(certificates, privateKey.orElseThrow())),
                login,
                skipsVerifying
                        || GoValues.parseBool(String.valueOf(variables.apply("INSECURE_SKIP_TLS_VERIFY")))
                                .orElse(false));
    }

    private static <T> Optional<T> read(
            String flag,
            @Nullable String given,
            Function<String, @Nullable String> variables,
            Function<PemContent, @Nullable T> part) {
        String suffix = flag.substring(2).toUpperCase(Locale.ROOT);
        String file = given == null ? variables.apply(suffix) : given;
        if (file == null) {
            return Optional.empty();
        }
        String source = (given == null ? "ETCDCTL_" + suffix : flag) + ": " + UserText.quotedName(file);
        try {
            return Optional.of(requireNonNull(part.apply(PemContent.load(Path.of(file)))));
        } catch (IOException | InvalidPathException e) {
            throw new BadUsage(source + " cannot be read; check the path and its permissions");
        } catch (IllegalStateException e) {
            throw new BadUsage(source + " holds no "
                    + (flag.equals("--key") ? "unencrypted private key" : "certificate") + " in PEM");
        }
    }
}
