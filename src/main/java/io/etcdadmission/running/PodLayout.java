package io.etcdadmission.running;

import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.LongStream;

/** How a stored object's members run as numbered pods.
 * @param prefix a pod's name without its dash and number
 * @param learners the numbers of the pods that have no vote
 * @param holdsData whether the claims from the template of that name hold etcd's data
 * @param peerService the Service through which the members find each other, or empty
 * @param listed how many members {@code initial-cluster} has, or 0 if that is not known
 * @param areSeparate whether each pod is a cluster of its own */
public record PodLayout(
        String prefix,
        long first,
        int size,
        Set<String> learners,
        String container,
        Predicate<String> holdsData,
        String peerService,
        int listed,
        boolean areSeparate) {
    /** An operator's pods, which count from 0. */
    public static PodLayout ofOperator(String prefix, int size, Set<String> learners) {
        return new PodLayout(prefix, 0, size, learners, "etcd", template -> true, "", 0, false);
    }

    public List<String> pods() {
        return LongStream.range(first, first + size)
                .mapToObj(number -> prefix + "-" + number)
                .toList();
    }

    public List<String> voters() {
        return LongStream.range(first, first + size)
                .mapToObj(Long::toString)
                .filter(number -> !learners.contains(number))
                .map(number -> prefix + "-" + number)
                .toList();
    }

    /** The pods that vote in the cluster of this one. */
    public List<String> votersWith(String pod) {
        return areSeparate ? List.of(pod) : voters();
    }

    public boolean isDataClaimOf(String pod, String claim) {
        return claim.endsWith("-" + pod) && holdsData.test(claim.substring(0, claim.length() - pod.length() - 1));
    }
}
