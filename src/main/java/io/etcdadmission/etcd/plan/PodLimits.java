package io.etcdadmission.etcd.plan;

import io.etcdadmission.etcd.Origin;
import java.util.Optional;

/**
 * The resources that a member gets. Each is empty when it is not set or not known.
 *
 * @param memoryField where the memory limit is written or would be, or {@link Origin#NONE} if the form has no such field
 * @param scratch the limit on what the member writes outside any volume
 */
public record PodLimits(
        Origin memoryField, Optional<Amount> memory, Optional<Amount> memoryRequest, Optional<Amount> scratch) {
    public static final PodLimits UNKNOWN =
            new PodLimits(Origin.NONE, Optional.empty(), Optional.empty(), Optional.empty());
}
