package io.etcdadmission.etcd;

import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** What etcd refuses among its TLS flags taken together. */
record TlsSettings(Configuration configuration, Consumer<ConfigError> report) {
    private static final String MIN_VERSION = "tls-min-version";
    static final String MAX_VERSION = "tls-max-version";
    private static final String VALIDITY = "self-signed-cert-validity";
    static final String ALLOWED_CN = "peer-cert-allowed-cn";
    static final String ALLOWED_HOSTNAME = "peer-cert-allowed-hostname";

    private static final List<String> CERTIFICATE_FLAGS = Stream.of("", "peer-", "client-", "peer-client-")
            .flatMap(prefix -> Stream.of(prefix + "cert-file", prefix + "key-file"))
            .toList();

    void check() {
        if (configuration.isAnyWritten(CERTIFICATE_FLAGS) || configuration.isAnyWritten(Listeners.FLAGS)) {
            checkCertificate("", List.of(Listeners.CLIENT, Listeners.CLIENT_HTTP, Listeners.METRICS));
            checkCertificate("peer-", List.of(Listeners.PEER));
        }
        checkValidity("");
        checkValidity("peer-");
        if (configuration.has(ALLOWED_CN)
                && configuration.has(ALLOWED_HOSTNAME)
                && configuration.has("peer-cert-file")) {
            object(ALLOWED_HOSTNAME, "cannot be set beside " + ALLOWED_CN, "remove one of them", ALLOWED_CN);
        }
        Optional<String> minVersion = configuration.text(MIN_VERSION, "TLS1.2");
        if (minVersion.equals(Optional.of("TLS1.3"))) {
            checkTls13Only();
        } else if (minVersion.isPresent()) {
            configuration
                    .setting(CipherSuites.FLAG)
                    .filter(suites -> suites.isLiteral() && servesHttpOverTls())
                    .flatMap(suites -> CipherSuites.checkForHttp2(suites, configuration.release()))
                    .ifPresent(report);
        }
    }

    private void checkCertificate(String prefix, List<String> listeners) {
        String certificate = prefix + "cert-file";
        String key = prefix + "key-file";
        String automatic = prefix + "auto-tls";
        boolean isLoaded = !prefix.isEmpty() || listeners.stream().anyMatch(this::usesTls);
        if (isLoaded) {
            requireBothOrNeither(certificate, key);
            // An entry with no equals sign gets the value "true".
            Stream.of(certificate, key)
                    .filter(flag -> configuration.text(flag, "").equals(Optional.of("true")))
                    .forEach(flag -> object(flag, "names no file", "write it as " + flag + "=PATH"));
        }
        if (isLoaded && configuration.has(certificate)) {
            requireBothOrNeither(prefix + "client-cert-file", prefix + "client-key-file");
        }
        if (configuration.has(certificate) || configuration.has(key) || configuration.mayBeOn(automatic)) {
            return;
        }
        // An operator that names the member also decides on its certificates.
        String fix =
                configuration.setting("name").filter(name -> !name.isFromUser()).isPresent()
                        ? "use http"
                        : "add " + certificate + " and " + key + ", or use http";
        listeners.stream()
                .filter(this::usesTls)
                .forEach(listener ->
                        object(listener, "asks for TLS, but the member has no certificate for it", fix, automatic));
    }

    private void checkValidity(String prefix) {
        if (configuration.number(VALIDITY, 1).equals(Optional.of(BigInteger.ZERO))
                && configuration.isSetTo(prefix + "auto-tls", true)
                && !configuration.has(prefix + "cert-file")
                && !configuration.has(prefix + "key-file")) {
            object(
                    VALIDITY,
                    "is 0 years, so " + prefix + "auto-tls cannot generate a certificate",
                    "use 1 or more",
                    prefix + "auto-tls");
        }
    }

    private void requireBothOrNeither(String first, String second) {
        if (configuration.has(first) != configuration.has(second)) {
            String missing = configuration.has(first) ? second : first;
            object(configuration.has(first) ? first : second, "needs " + missing, "add that, or remove this");
        }
    }

    private void checkTls13Only() {
        if (configuration.text(MAX_VERSION, "").equals(Optional.of("TLS1.2"))) {
            object(MAX_VERSION, "is below " + MIN_VERSION, "use TLS1.3, or remove it", MIN_VERSION);
        }
        if (configuration.has(CipherSuites.FLAG)) {
            object(CipherSuites.FLAG, "cannot be set while only TLS1.3 is allowed", "remove it", MIN_VERSION);
        }
    }

    private boolean servesHttpOverTls() {
        return usesTls(configuration.has(Listeners.CLIENT_HTTP) ? Listeners.CLIENT_HTTP : Listeners.CLIENT);
    }

    private boolean usesTls(String listener) {
        return Listeners.urls(configuration, listener).anyMatch(Url::isTls);
    }

    private void object(String flag, String problem, String fix, String... alsoReads) {
        configuration.error(flag, problem, fix, alsoReads).ifPresent(report);
    }
}
