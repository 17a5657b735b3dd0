package io.etcdadmission.policy;

import io.etcdadmission.running.ClusterState;
import io.etcdadmission.running.Disruption;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * All that a caller knows beyond the document. Each caller fills in what it has.
 *
 * @param requester empty for a command, where nobody asks
 */
public record Context(Optional<Requester> requester, RelatedObjects related, Observations observed) {
    public static final Context NONE = new Context(Optional.empty(), RelatedObjects.UNKNOWN, Observations.NONE);

    /** Who asks, as the API server vouches for them. */
    public record Requester(String name, List<String> groups) {}

    @FunctionalInterface
    public interface RelatedObjects {
        RelatedObjects UNKNOWN = reference -> Lookup.UNKNOWN;

        Lookup find(Reference reference);
    }

    /**
     * What has been seen of the running cluster.
     *
     * @param includeStatus whether the stored object's status is the cluster's own, and not just left out of a manifest
     * @param state how the members are doing; it may be costly, so a rule asks only when the answer matters
     */
    public record Observations(
            boolean includeStatus, Optional<Disruption> disruption, Supplier<Optional<ClusterState>> state) {
        public static final Observations NONE = new Observations(false, Optional.empty(), Optional::empty);
        public static final Observations STATUS = new Observations(true, Optional.empty(), Optional::empty);

        public static Observations of(Disruption disruption) {
            return new Observations(true, Optional.of(disruption), Optional::empty);
        }
    }

    /** For objects that were read from a cluster, with nobody asking. */
    public static Context ofCluster(RelatedObjects related) {
        return new Context(Optional.empty(), related, Observations.STATUS);
    }

    public static Context ofRequest(Requester requester, Observations observed) {
        return new Context(Optional.of(requester), RelatedObjects.UNKNOWN, observed);
    }

    public Context seeing(Supplier<Optional<ClusterState>> state) {
        return new Context(requester, related, new Observations(observed.includeStatus, observed.disruption, state));
    }
}
