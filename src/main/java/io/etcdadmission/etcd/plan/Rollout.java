package io.etcdadmission.etcd.plan;

import io.etcdadmission.etcd.Origin;
import java.util.List;
import java.util.Map;

/**
 * When a change to the document reaches the members.
 *
 * @param settings when a change to anything but the image reaches them
 * @param podInputs the fields that pods are made from, each with a value that changes only if the pods would
 */
public record Rollout(When image, When settings, Map<Origin, Object> podInputs) {
    public enum When {
        AT_ONCE,
        ON_RESIZE,
        NEVER
    }

    public static final Rollout AT_ONCE = new Rollout(When.AT_ONCE, When.AT_ONCE, Map.of());

    /** The fields in which the pods would differ from the earlier ones. */
    public List<Origin> changesSince(Rollout earlier) {
        return podInputs.entrySet().stream()
                .filter(input -> !input.getValue().equals(earlier.podInputs.get(input.getKey())))
                .map(Map.Entry::getKey)
                .toList();
    }
}
