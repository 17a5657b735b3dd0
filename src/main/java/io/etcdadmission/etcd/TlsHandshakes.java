package io.etcdadmission.etcd;

import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Settings under which etcd starts, but fails every TLS handshake with certificates whose content is known. */
public final class TlsHandshakes {
    /** What a certificate says. Its key is an RSA key. */
    public record Certificate(String commonName, List<String> hosts) {
        boolean covers(String name) {
            String host = name.toLowerCase(Locale.ROOT).replaceFirst("\\.$", "");
            return hosts.stream()
                    .map(own -> own.toLowerCase(Locale.ROOT).replaceFirst("\\.$", ""))
                    .anyMatch(own -> own.equals(host)
                            || (own.startsWith("*.")
                                    && host.indexOf('.') > 0
                                    && host.substring(host.indexOf('.')).equals(own.substring(1))));
        }
    }

    private static final String CLIENT_HOSTNAME = "client-cert-allowed-hostname";

    private TlsHandshakes() {}

    /** Checks the allowed peer names, for members that all present this certificate to each other. */
    public static void checkPeers(Configuration configuration, Certificate peer, Consumer<ConfigError> report) {
        String outcome = "so the members would refuse each other and every write would fail";
        if (allowsNone(configuration, TlsSettings.ALLOWED_CN, peer.commonName()::equals)) {
            configuration
                    .error(
                            TlsSettings.ALLOWED_CN,
                            "does not allow " + peer.commonName()
                                    + ", the common name of the generated peer certificate, " + outcome,
                            "write " + peer.commonName() + ", or remove it")
                    .ifPresent(report);
        }
        if (allowsNone(configuration, TlsSettings.ALLOWED_HOSTNAME, peer::covers)) {
            configuration
                    .error(
                            TlsSettings.ALLOWED_HOSTNAME,
                            "names no host of the generated peer certificate, " + outcome,
                            "remove it")
                    .ifPresent(report);
        }
    }

    /** Checks the allowed client host names, for an essential client whose certificate names no host. */
    public static void checkClient(Configuration configuration, Certificate client, Consumer<ConfigError> report) {
        // Before 1.15, Go accepted the common name as a host name. etcd's own builds use a newer Go from 3.4.22.
        boolean readsCommonName = configuration.release().isBefore(3, 4, 22);
        if (allowsNone(
                configuration,
                CLIENT_HOSTNAME,
                name -> readsCommonName && name.equalsIgnoreCase(client.commonName()))) {
            configuration
                    .error(
                            CLIENT_HOSTNAME,
                            "shuts out the operator, whose generated client certificate names no host, so it could neither grow nor manage the cluster",
                            "remove it")
                    .ifPresent(report);
        }
    }

    /** Checks the cipher suites, for a member that serves a certificate with an RSA key. */
    public static void checkSuites(Configuration configuration, Consumer<ConfigError> report) {
        // TLS 1.3 ignores the list. etcd 3.5 had TLS 1.3 switched off until 3.5.8, and in 3.4 it depends on the build's
        // Go.
        Release release = configuration.release();
        String newest = release.minor() == 5 && release.isBefore(3, 5, 8)
                ? "TLS1.2"
                : configuration.text(TlsSettings.MAX_VERSION, "").orElse("");
        configuration
                .setting(CipherSuites.FLAG)
                .filter(suites -> suites.isLiteral() && newest.equals("TLS1.2"))
                .flatMap(suites -> CipherSuites.checkForRsa(suites, release))
                .ifPresent(report);
    }

    private static boolean allowsNone(Configuration configuration, String flag, Predicate<String> fits) {
        String names = configuration.text(flag, "").orElse("");
        // Until 3.5.15 the whole value is one name, commas included.
        return !names.isEmpty()
                && (configuration.release().isBefore(3, 5, 15) ? Stream.of(names) : GoValues.entries(names))
                        .noneMatch(fits);
    }
}
