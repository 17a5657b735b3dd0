package io.etcdadmission.restmapper;

import java.util.List;

/**
 * What a name stands for.
 *
 * @param all in priority order
 * @param isCategory whether kubectl would take them all, rather than the first
 * @param undiscovered where discovery failed, and another match could be
 */
public record Matches(List<ApiResource> all, boolean isCategory, List<GroupVersion> undiscovered) {
    /** The one that kubectl picks. {@link RestMapper} returns no empty matches. */
    public ApiResource first() {
        return all.get(0);
    }

    public boolean isPicked(ApiResource match) {
        return isCategory || match.equals(first());
    }
}
