package io.etcdadmission.running;

import java.util.List;
import java.util.function.Predicate;

/** A request about another object, which takes something away from a running etcd.
 * @param leaving the members that it takes away, or whose claim it deletes
 * @param listed how many members {@code initial-cluster} has, or 0 if that is not known
 * @param isForcedDrain whether a pod is deleted from a node that is being emptied
 * @param isCrowded whether other requests kept it from taking its turn */
public record Disruption(
        Way way, List<String> leaving, Roster roster, int listed, boolean isForcedDrain, boolean isCrowded) {
    public enum Way {
        EVICTION,
        POD_DELETE,
        /** The StatefulSet controller deletes a pod. */
        ROLLOUT,
        SCALE,
        CLAIM_DELETE,
        SERVICE_DELETE,
        NAMESPACE_DELETE;

        public boolean stopsPods() {
            return this == EVICTION || this == POD_DELETE || this == ROLLOUT || this == SCALE;
        }
    }

    /** One that is judged without a look at the members. */
    public static Disruption of(Way way) {
        return new Disruption(way, List.of(), new Roster(List.of()), 0, false, false);
    }

    public Disruption crowded() {
        return new Disruption(way, leaving, roster, listed, isForcedDrain, true);
    }

    /** The other members for which something holds. */
    public List<String> others(Predicate<MemberPod> wanted) {
        return roster.namesOf(member -> !leaving.contains(member.name()) && wanted.test(member));
    }

    public boolean leavesAMajority() {
        return !isCrowded && others(MemberPod::isDependable).size() >= roster.majority();
    }

    /** Stopping a member that is down does no harm, and without a majority it may be the repair. */
    public boolean endangersQuorum() {
        return way.stopsPods()
                && roster.hasMajorityUp()
                && roster.namesOf(MemberPod::isUp).stream().anyMatch(leaving::contains)
                && !leavesAMajority();
    }
}
