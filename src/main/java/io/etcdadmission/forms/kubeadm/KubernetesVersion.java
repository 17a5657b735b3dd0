package io.etcdadmission.forms.kubeadm;

import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A release of Kubernetes 1.
 *
 * @param patch the largest number when the version names only a minor
 */
record KubernetesVersion(int minor, int patch) {
    private static final Pattern FORM =
            Pattern.compile("(?:v|stable-|latest-)?1\\.(\\d{1,3})(?:\\.(\\d{1,3})(?:[-+].*)?)?");

    /** The etcd that kubeadm installs, by its minor and then by the first patch that has it. */
    private static final Map<Integer, Map<Integer, String>> ETCD = Map.ofEntries(
            Map.entry(21, Map.of(0, "3.4.13")),
            Map.entry(22, Map.of(0, "3.5.0", 17, "3.5.6")),
            Map.entry(23, Map.of(0, "3.5.1", 14, "3.5.5", 15, "3.5.6")),
            Map.entry(24, Map.of(0, "3.5.3", 8, "3.5.5", 9, "3.5.6")),
            Map.entry(25, Map.of(0, "3.5.4", 4, "3.5.5", 5, "3.5.6", 15, "3.5.9")),
            Map.entry(26, Map.of(0, "3.5.6", 10, "3.5.9", 13, "3.5.10")),
            Map.entry(27, Map.of(0, "3.5.7", 7, "3.5.9", 10, "3.5.10", 12, "3.5.12")),
            Map.entry(28, Map.of(0, "3.5.9", 6, "3.5.10", 8, "3.5.12", 14, "3.5.15")),
            Map.entry(29, Map.of(0, "3.5.10", 3, "3.5.12", 9, "3.5.15", 11, "3.5.16")),
            Map.entry(30, Map.of(0, "3.5.12", 5, "3.5.15")),
            Map.entry(31, Map.of(0, "3.5.15", 14, "3.5.24")),
            Map.entry(32, Map.of(0, "3.5.16", 10, "3.5.24")),
            Map.entry(33, Map.of(0, "3.5.21", 6, "3.5.24")),
            Map.entry(34, Map.of(0, "3.6.4", 2, "3.6.5")),
            Map.entry(35, Map.of(0, "3.6.6")),
            Map.entry(36, Map.of(0, "3.6.8")),
            Map.entry(37, Map.of(0, "3.7.0")));

    static Optional<KubernetesVersion> parse(String text) {
        Matcher parts = FORM.matcher(text);
        return parts.matches()
                ? Optional.of(new KubernetesVersion(
                        Integer.parseInt(parts.group(1)),
                        parts.group(2) == null ? Integer.MAX_VALUE : Integer.parseInt(parts.group(2))))
                : Optional.empty();
    }

    /** The tag of etcd's image, if kubeadm has the same version as the cluster. */
    Optional<String> etcdTag() {
        return Optional.ofNullable(new TreeMap<>(ETCD.getOrDefault(minor, Map.of())).floorEntry(patch))
                .map(row -> row.getValue() + "-0");
    }
}
