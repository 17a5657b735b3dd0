package io.etcdadmission.running;

import io.etcdadmission.etcd.ResourceNeeds;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What one member has said of itself. Ids are in hexadecimal, as etcdctl prints them.
 *
 * @param alarms their names; {@link #UNNAMED_ALARM} if it is unhealthy although it has a leader, and does not say why
 * @param obstacle why a part is missing, in words that follow "as"; or empty
 */
public record Answer(
        Optional<Status> status,
        Optional<Gauges> gauges,
        Optional<MemberList> list,
        Set<String> alarms,
        List<Certificate> certificates,
        String obstacle) {
    public static final String UNNAMED_ALARM = "";
    public static final Answer NONE = none("");

    /**
     * How a member is doing.
     *
     * @param hasJoined whether it serves clients, which it does only once it has been part of a majority
     */
    public record Status(
            String id,
            String version,
            boolean hasLeader,
            boolean isLeader,
            boolean hasJoined,
            long size,
            long sizeInUse,
            long revision) {}

    /**
     * What only its metrics tell.
     *
     * @param quota below 0 if there is none
     * @param connected the members that it has a connection to, and itself
     */
    public record Gauges(long quota, Set<String> connected, long compactedRevision, long keys) {}

    public record MemberList(String clusterId, List<Listed> members) {}

    /** A member that has never started has no name. */
    public record Listed(String id, String name, List<String> peerUrls, List<String> clientUrls, boolean isLearner) {}

    public record Certificate(int port, Instant expiry) {}

    public static Answer none(String obstacle) {
        return new Answer(Optional.empty(), Optional.empty(), Optional.empty(), Set.of(), List.of(), obstacle);
    }

    public Answer withCertificatesOf(Answer other) {
        return new Answer(
                status,
                gauges,
                list,
                alarms,
                Stream.concat(certificates.stream(), other.certificates.stream())
                        .toList(),
                obstacle);
    }

    /** The quota that it runs with, which may be {@link ResourceNeeds#UNLIMITED}. */
    public Optional<Long> quota() {
        return gauges.map(Gauges::quota)
                .filter(quota -> quota != 0)
                .map(quota -> quota < 0 ? ResourceNeeds.UNLIMITED : quota);
    }

    public boolean hasLeader() {
        return status.filter(Status::hasLeader).isPresent();
    }

    public boolean lacksLeader() {
        return status.isPresent() && !hasLeader();
    }
}
