package io.etcdadmission.etcd;

import java.util.List;
import java.util.function.Consumer;

/** Flags that seem to decide who may connect, for clients or for peers. */
record CertificateChecks(
        Configuration configuration, String side, String prefix, List<String> listeners, List<String> checks) {
    private static final List<String> FOR_CLIENTS = List.of(
            "client-cert-auth",
            "trusted-ca-file",
            "client-crl-file",
            "client-cert-allowed-hostname",
            "cert-file",
            "auto-tls");
    private static final List<String> FOR_PEERS = List.of(
            "peer-client-cert-auth",
            "peer-trusted-ca-file",
            "peer-crl-file",
            "peer-cert-allowed-cn",
            "peer-cert-allowed-hostname",
            "peer-cert-file",
            "peer-auto-tls");

    static void findIneffective(Configuration configuration, Consumer<ConfigError> report) {
        new CertificateChecks(
                        configuration, "clients", "", List.of(Listeners.CLIENT, Listeners.CLIENT_HTTP), FOR_CLIENTS)
                .find(report);
        new CertificateChecks(configuration, "peers", "peer-", List.of(Listeners.PEER), FOR_PEERS).find(report);
    }

    private void find(Consumer<ConfigError> report) {
        if ((!configuration.isAnyWritten(checks) && !configuration.isAnyWritten(listeners))
                || listeners.stream()
                        .anyMatch(flag -> configuration.text(flag, "").isEmpty())) {
            return;
        }
        if (listeners.stream()
                .flatMap(flag -> Listeners.urls(configuration, flag))
                .noneMatch(Url::isTls)) {
            findWithoutTls(report);
            return;
        }
        String authority = prefix + "trusted-ca-file";
        if (configuration.has(authority)) {
            findBesideAuthority(authority, report);
        }
        if (configuration.has(prefix + "cert-file") && configuration.isSetTo(prefix + "auto-tls", true)) {
            configuration
                    .error(prefix + "auto-tls", "is ignored, as the member has a certificate", "remove it")
                    .ifPresent(report);
        }
    }

    private void findWithoutTls(Consumer<ConfigError> report) {
        // A metrics port with TLS uses the clients' certificate and checks.
        boolean guardsMetrics = prefix.isEmpty()
                && Listeners.urls(configuration, Listeners.METRICS).anyMatch(Url::isTls);
        checks.stream()
                .filter(flag -> !configuration.isSetTo(flag, false) && !(guardsMetrics && !flag.endsWith("-auth")))
                .flatMap(flag -> configuration
                        .error(
                                flag,
                                "protects nothing, as " + side + " connect without TLS",
                                "remove it, "
                                        + (flag.endsWith("cert-file") && configuration.has(prefix + "key-file")
                                                ? "and drop " + prefix + "key-file, "
                                                : "")
                                        + "and limit who can reach the port")
                        .stream())
                .forEach(report);
    }

    private void findBesideAuthority(String authority, Consumer<ConfigError> report) {
        String demand = prefix + "client-cert-auth";
        if (configuration.isSetTo(demand, false)) {
            configuration
                    .error(
                            demand,
                            "is false, but with " + authority + " set, etcd still demands a certificate of all " + side,
                            "remove this setting, and give all " + side + " a certificate")
                    .ifPresent(report);
        }
        listeners.stream()
                .filter(flag -> Listeners.urls(configuration, flag)
                        .anyMatch(url -> url.isTcp() && !url.isTls() && !url.isLoopback()))
                .flatMap(
                        flag -> configuration
                                .error(
                                        flag,
                                        "has an http URL, where " + side + " get in without a certificate",
                                        "use https")
                                .stream())
                .forEach(report);
    }
}
