package io.etcdadmission.etcd.plan;

import io.etcdadmission.etcd.Release;
import java.util.Optional;

/**
 * What is known about the cluster as it runs now.
 *
 * @param hasRun whether a member has been seen, which may then hold data
 * @param release the lowest that a member reports, or else the one that the document states
 * @param doubt why the data may not be of that release, or empty
 * @param mayRunEarlier whether some members may still run an earlier release, which is not known
 */
public record Observed(boolean hasRun, Optional<Release> release, String doubt, boolean mayRunEarlier) {
    public Observed(boolean hasRun, Optional<Release> release) {
        this(hasRun, release, "", false);
    }
}
