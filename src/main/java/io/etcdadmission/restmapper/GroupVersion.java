package io.etcdadmission.restmapper;

/** A version of an API group. The core group's name is empty. */
public record GroupVersion(String group, String version) {
    /** Reads an object's {@code apiVersion}. */
    public static GroupVersion parse(String apiVersion) {
        int slash = apiVersion.indexOf('/');
        return new GroupVersion(apiVersion.substring(0, Math.max(slash, 0)), apiVersion.substring(slash + 1));
    }

    @Override
    public String toString() {
        return group.isEmpty() ? version : group + "/" + version;
    }
}
