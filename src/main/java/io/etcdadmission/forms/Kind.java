package io.etcdadmission.forms;

import io.etcdadmission.compatibility.Internal;

/**
 * A kind of Kubernetes object.
 *
 * @param group empty for the core group
 * @param resource the plural name in its URL
 */
@Internal
public record Kind(String group, String version, String name, String resource) {
    public String apiVersion() {
        return group.isEmpty() ? version : group + "/" + version;
    }

    /** The resource's name with its group, as kubectl accepts it. */
    public String qualifiedResource() {
        return group.isEmpty() ? resource : resource + "." + group;
    }

    public boolean is(String apiVersion, String kind) {
        return name.equals(kind) && apiVersion().equals(apiVersion);
    }

    @Override
    public String toString() {
        return name + " of " + (group.isEmpty() ? version : group);
    }
}
