package io.etcdadmission.etcd.plan;

import io.etcdadmission.etcd.Configuration;
import io.etcdadmission.etcd.Endpoint;
import io.etcdadmission.etcd.Origin;
import io.etcdadmission.etcd.Release;
import io.etcdadmission.etcd.Url;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/**
 * A check that the kubelet or Docker makes on a member.
 *
 * @param field {@link Origin#NONE} if the tool that starts etcd adds it
 * @param doubt why it may pass even if its call fails, or empty
 */
public record Probe(Role role, Origin field, Call call, String doubt) {
    public static final Url METRICS_ON_LOOPBACK = new Url("http", "127.0.0.1", "2381");

    public enum Role {
        STARTUP,
        LIVENESS,
        READINESS
    }

    public sealed interface Call {}

    /** A request without a client certificate. The path includes any query. */
    public record Http(Url target, String path, Origin schemeField, Origin pathField) implements Call {}

    public record Tcp(Url target) implements Call {}

    /** The kubelet's own gRPC check, which cannot use TLS. */
    public record Grpc(Url target) implements Call {}

    /**
     * A run of etcdctl.
     *
     * @param target empty if it is not known; its scheme says whether etcdctl would use TLS
     * @param trustsServer whether it is given a CA, or is told not to verify
     */
    public record Etcdctl(Optional<Url> target, boolean trustsServer, boolean hasCertificate, boolean needsQuorum)
            implements Call {}

    /** A program that the image does not have. */
    public record Missing(String program) implements Call {}

    /** The liveness probe that the tool which starts etcd adds. */
    public static Probe ofLauncher(Url target, String doubt) {
        return new Probe(Role.LIVENESS, Origin.NONE, new Http(target, "/health", Origin.NONE, Origin.NONE), doubt);
    }

    /** Whether it fails for as long as the cluster has no quorum. */
    public boolean needsQuorum(Release release) {
        if (call instanceof Http http) {
            String path = StringUtils.substringBefore(http.path, '?');
            return path.equals("/health")
                    ? !(http.path.contains("serializable=true") && Endpoint.hasSerializableHealth(release))
                    : (path.equals("/readyz") && !http.path.contains("linearizable_read"))
                            || path.equals("/readyz/linearizable_read");
        }
        return call instanceof Etcdctl etcdctl && etcdctl.needsQuorum;
    }

    /** Whether a member that has just started passes it only once a majority has started too. */
    public boolean waitsForQuorum(Configuration configuration) {
        Optional<Url> target = call instanceof Http http
                ? Optional.of(http.target)
                : call instanceof Grpc grpc ? Optional.of(grpc.target) : Optional.empty();
        return needsQuorum(configuration.release())
                || call instanceof Etcdctl
                || target.filter(url -> Endpoint.allIn(configuration).stream()
                                .anyMatch(endpoint -> endpoint.waitsForQuorum() && endpoint.takesCallsTo(url)))
                        .isPresent();
    }
}
