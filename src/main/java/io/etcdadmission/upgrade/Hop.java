package io.etcdadmission.upgrade;

import io.etcdadmission.etcd.Release;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** One rolling upgrade, to the next minor release or within one. */
public record Hop(Release from, Release to) {
    /** What etcd's upgrade guides ask for before every hop. */
    public static final List<String> COMMON_CHECKS = List.of(
            "See that etcdctl endpoint health --cluster finds every member healthy.",
            "Save a snapshot with etcdctl snapshot save. Once all members run a later minor release, the old one cannot start on their data.",
            "Upgrade one member at a time, and wait until it is healthy before the next.");

    /** What the guide to each minor release adds. */
    private static final Map<Long, List<String>> CHECKS = Map.of(
            4L, List.of("If any client uses the v2 API, set enable-v2=true, as 3.4 turns it off by default."),
            5L,
                    List.of(
                            "See whether authentication is enabled. If it is, etcd does not support a rolling upgrade to 3.5, which writes its log entries about users and roles in a new format."),
            6L,
                    List.of("If the cluster has ever run with enable-v2, see that " + Release.V2STORE_CHECK
                            + " finds no v2 keys on any member."),
            7L,
                    List.of(
                            "See that no client or script still needs v2 discovery or the Go package client/v2, which 3.7 removes."));

    /** The hops in order. Each ends on the newest known patch, except that the last ends on the target. */
    static List<Hop> between(Release start, Release target) {
        List<Hop> hops = new ArrayList<>();
        for (Release from = start; from.isBefore(target); from = hops.get(hops.size() - 1).to) {
            long minor = from.minor() == target.minor() || from.isBefore(from.leastToUpgrade())
                    ? from.minor()
                    : from.minor() + 1;
            hops.add(new Hop(
                    from,
                    minor == target.minor() ? target : Release.newestOf(minor).orElseThrow()));
        }
        return hops;
    }

    boolean changesMinor() {
        return from.minor() != to.minor();
    }

    /** The checks for this hop beyond the common ones. */
    public List<String> ownChecks() {
        return changesMinor() ? CHECKS.getOrDefault(to.minor(), List.of()) : List.of();
    }
}
