package io.etcdadmission.etcd.plan;

import io.etcdadmission.compatibility.Internal;
import java.util.Optional;

/**
 * The resources that a member gets. Each is empty when it is not set or not known.
 *
 * @param scratch the limit on what the member writes outside any volume
 */
@Internal
public record PodLimits(Optional<Amount> memory, Optional<Amount> memoryRequest, Optional<Amount> scratch) {
    public static final PodLimits UNKNOWN = new PodLimits(Optional.empty(), Optional.empty(), Optional.empty());
}
