package io.etcdadmission.running;

import java.util.List;

/** A voter as Kubernetes sees it.
 * @param uids those of the pod and of its claims; empty if there is no pod
 * @param isUp whether the pod exists, is not terminating, and has a ready etcd container
 * @param isProbed false if it has no readiness probe, and so is ready as soon as it has started
 * @param node empty while it has none
 * @param holdsTurn whether a request that takes it away has just been admitted */
public record MemberPod(
        String name,
        List<String> uids,
        boolean isUp,
        boolean isProbed,
        String node,
        boolean isClaimDeleted,
        boolean holdsTurn) {
    public static MemberPod missing(String name) {
        return new MemberPod(name, List.of(), false, true, "", false, false);
    }

    /** Whether it is up, and is going to stay up with its data. */
    public boolean isDependable() {
        return isUp && !isClaimDeleted && !holdsTurn;
    }

    public MemberPod with(String knownNode, boolean turn) {
        return new MemberPod(name, uids, isUp, isProbed, knownNode, isClaimDeleted, turn);
    }
}
