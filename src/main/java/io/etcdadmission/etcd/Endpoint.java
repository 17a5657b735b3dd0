package io.etcdadmission.etcd;

import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** One socket that etcd opens, and what it answers there. */
public record Endpoint(String flag, Url url, Configuration configuration) {
    private static final List<String> HEALTH_PATHS = List.of("/livez", "/readyz");

    /** The sockets whose flags have known values. */
    public static List<Endpoint> allIn(Configuration configuration) {
        return Listeners.FLAGS.stream()
                .flatMap(flag -> Listeners.opened(configuration, flag)
                        .filter(Url::isTcp)
                        .map(url -> new Endpoint(flag, url, configuration)))
                .toList();
    }

    /** Whether {@link #allIn} leaves none out. */
    public static boolean areAllKnownIn(Configuration configuration) {
        return Listeners.FLAGS.stream()
                .allMatch(flag -> configuration.text(flag, "").isPresent()
                        || configuration.table().named(flag).isEmpty());
    }

    public static boolean hasLivez(Release release) {
        return !release.isBefore(3, 5, 11) || (release.minor() == 4 && release.patch() >= 29);
    }

    /** Whether {@code /health?serializable=true} answers without a quorum. */
    public static boolean hasSerializableHealth(Release release) {
        return !release.isBefore(3, 5, 3) || hasLivez(release);
    }

    public boolean isTls() {
        return url.isTls();
    }

    /** Any trusted CA makes etcd ask for one, even on the port for metrics. */
    public boolean needsClientCertificate() {
        String prefix = flag.equals(Listeners.PEER) ? "peer-" : "";
        return isTls()
                && (configuration.has(prefix + "trusted-ca-file")
                        || configuration.isSetTo(prefix + "client-cert-auth", true));
    }

    public boolean servesGrpc() {
        return flag.equals(Listeners.CLIENT);
    }

    /** Whether it answers only after the member has joined a majority. */
    public boolean waitsForQuorum() {
        return flag.equals(Listeners.CLIENT) || flag.equals(Listeners.CLIENT_HTTP);
    }

    /** Whether it certainly has nothing at this path, which is without its query. */
    public boolean lacks(String path) {
        String first = "/" + StringUtils.substringBefore(StringUtils.stripStart(path, "/"), '/');
        if (flag.equals(Listeners.PEER)) {
            return !List.of("/version", "/members", "/raft").contains(first);
        }
        if (flag.equals(Listeners.CLIENT) && configuration.has(Listeners.CLIENT_HTTP)) {
            return true;
        }
        if (HEALTH_PATHS.contains(first)) {
            return !hasLivez(configuration.release());
        }
        return !(flag.equals(Listeners.METRICS)
                        ? List.of("/health", "/metrics")
                        : List.of("/health", "/metrics", "/version", "/debug", "/config", "/v2", "/v3", "/v3beta"))
                .contains(first);
    }

    /** Whether a call to this host may arrive here. The host is loopback, or else stands for the member's own address. */
    public boolean takesCallsTo(Url target) {
        return url.portNumber() == target.portNumber()
                && (url.isEverywhere() || url.isLoopback() == (target.isLoopback() || target.isEverywhere()));
    }
}
