package io.etcdadmission.restmapper;

import io.etcdadmission.kubeclient.ResourcePath;
import java.util.List;

/**
 * One resource in one version, with its kind and all its names.
 *
 * @param group empty for the core group
 */
public record ApiResource(
        String group,
        String version,
        String plural,
        String singular,
        String kind,
        boolean namespaced,
        List<String> shortNames,
        List<String> categories) {
    /** Returns the name as kubectl prints and accepts it, such as {@code deployments.apps} or {@code pods}. */
    public String qualifiedName() {
        return group.isEmpty() ? plural : plural + "." + group;
    }

    /** Returns the resource's path in a namespace. Empty means all namespaces; a cluster-scoped resource ignores it. */
    public ResourcePath in(String namespace) {
        return new ResourcePath(group, version, plural, namespaced ? namespace : "");
    }

    boolean isNamed(String name) {
        return plural.equals(name) || singular.equals(name);
    }
}
