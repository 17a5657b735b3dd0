package io.etcdadmission.etcd.plan;

import io.etcdadmission.etcd.Origin;
import java.util.Optional;

/**
 * The members that the cluster is to have.
 *
 * @param count 0 when it is not known
 * @param voters how many members vote, or 0 when that is not known
 * @param most the largest count that the form allows
 * @param shareFlags whether the user writes one set of flags for all members, and not one for each
 * @param replicas how many pods the document asks for, or empty when it does not say
 */
public record Members(Origin field, int count, int voters, int most, boolean shareFlags, Optional<Integer> replicas) {
    public static final Members UNKNOWN = new Members(Origin.NONE, 0, 0, Integer.MAX_VALUE, true, Optional.empty());

    /** One member with flags of its own, in a cluster whose size is not known. */
    public static final Members ONE_OF_SOME =
            new Members(Origin.NONE, 1, 0, Integer.MAX_VALUE, false, Optional.empty());

    /** Any number of voters that all get the same flags. */
    public static Members sharingFlags(Origin field, int count) {
        return new Members(field, count, count, Integer.MAX_VALUE, true, Optional.of(count));
    }

    public Members withReplicas(int pods) {
        return new Members(field, count, voters, most, shareFlags, Optional.of(pods));
    }

    /** How many members get the user's flags. */
    public int withTheseFlags() {
        return shareFlags ? count : 1;
    }
}
