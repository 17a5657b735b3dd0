package io.etcdadmission.policy;

/**
 * A kind of Kubernetes object, or of file.
 *
 * @param group empty for the core group
 * @param version empty for a file that states no {@code apiVersion} and {@code kind}
 * @param resource the plural name in its URL; empty if it is never read from a cluster
 */
public record Kind(String group, String version, String name, String resource) {
    public static Kind ofFile(String name) {
        return new Kind("", "", name, "");
    }

    public String apiVersion() {
        return group.isEmpty() ? version : group + "/" + version;
    }

    /** The resource's name with its group, as kubectl accepts it. */
    public String qualifiedResource() {
        return group.isEmpty() ? resource : resource + "." + group;
    }

    public boolean isInClusters() {
        return !resource.isEmpty();
    }

    /** Whether a document that states these two may be of this kind. */
    public boolean is(String apiVersion, String kind) {
        return kind.equals(version.isEmpty() ? "" : name) && apiVersion().equals(apiVersion);
    }

    @Override
    public String toString() {
        return version.isEmpty() ? name : name + " of " + (group.isEmpty() ? version : group);
    }
}
