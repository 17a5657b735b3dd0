package io.etcdadmission.restmapper;

import java.util.List;

/**
 * What a name stands for.
 *
 * @param all the matching resources, in priority order
 * @param isCategory whether kubectl would take them all, rather than the first
 * @param undiscovered the group versions whose discovery failed, and which could hold another match
 */
public record Matches(List<ApiResource> all, boolean isCategory, List<GroupVersion> undiscovered) {
    /** Returns the match that kubectl picks. {@link RestMapper} always returns at least one. */
    public ApiResource first() {
        return all.get(0);
    }

    public boolean isPicked(ApiResource match) {
        return isCategory || match.equals(first());
    }
}
