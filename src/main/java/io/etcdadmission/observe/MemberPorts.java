package io.etcdadmission.observe;

import io.etcdadmission.etcd.Configuration;
import io.etcdadmission.etcd.Endpoint;
import io.etcdadmission.etcd.Listeners;
import io.etcdadmission.etcd.Url;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Where a member can be asked. The first is for gRPC, and the second for metrics and health. */
record MemberPorts(Optional<Url> client, Optional<Url> metrics, Optional<Url> peer) {
    /** The listeners that port forwarding reaches, which are those on the pod's loopback. Plain ones come first. */
    static MemberPorts forwardedIn(Configuration configuration, EtcdCredentials credentials) {
        List<Endpoint> open = Endpoint.allIn(configuration).stream()
                .filter(endpoint ->
                        endpoint.url().isLoopback() || endpoint.url().isEverywhere())
                .sorted(Comparator.comparing(Endpoint::isTls))
                .toList();
        Optional<Url> client = first(open, Endpoint::servesGrpc)
                .or(() -> Optional.of(new Url(credentials.impliesTls() ? "https" : "http", "localhost", "2379"))
                        .filter(guess ->
                                configuration.text(Listeners.CLIENT, "").isEmpty()));
        return new MemberPorts(
                client,
                // Only the listener for metrics answers before the member has a quorum.
                first(
                                open,
                                endpoint -> endpoint.flag().equals(Listeners.METRICS)
                                        && (!endpoint.needsClientCertificate()
                                                || credentials.identity().isPresent()))
                        .or(() -> first(open, endpoint -> !endpoint.lacks("/metrics")))
                        .or(() -> client),
                first(open, endpoint -> endpoint.flag().equals(Listeners.PEER)));
    }

    private static Optional<Url> first(List<Endpoint> endpoints, Predicate<Endpoint> wanted) {
        return endpoints.stream().filter(wanted).findFirst().map(Endpoint::url);
    }
}
