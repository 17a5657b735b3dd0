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
    /** As kubectl prints and takes it: {@code deployments.apps}, {@code pods}. */
    public String qualifiedName() {
        return group.isEmpty() ? plural : plural + "." + group;
    }

    /** The namespace is empty for all of them, and is ignored if the resource has none. */
    public ResourcePath in(String namespace) {
        return new ResourcePath(group, version, plural, namespaced ? namespace : "");
    }

    boolean isNamed(String name) {
        return plural.equals(name) || singular.equals(name);
    }
}
