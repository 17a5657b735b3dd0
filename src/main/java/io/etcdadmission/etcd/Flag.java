package io.etcdadmission.etcd;

import java.util.List;
import java.util.Locale;

/**
 * A server flag, as some releases have it.
 *
 * @param since the first release that has it, for each minor that does
 * @param successor what takes its place in later releases, or empty
 */
public record Flag(String name, FlagType type, List<Release> since, List<String> choices, String successor) {
    public static final String VARIABLE_PREFIX = "ETCD_";

    static final String EXPERIMENTAL = "experimental-";

    /** The environment variable that sets a flag. */
    public static String variableOf(String name) {
        return VARIABLE_PREFIX + name.toUpperCase(Locale.ROOT).replace('-', '_');
    }

    /** The flag name that an {@code ETCD_*} variable would stand for. */
    public static String nameOf(String variable) {
        return variable.substring(VARIABLE_PREFIX.length())
                .toLowerCase(Locale.ROOT)
                .replace('_', '-');
    }

    public String successorName() {
        return successor.split("=", -1)[0];
    }

    boolean isIn(Release release) {
        for (Release first : since) {
            if (first.minor() == release.minor() && first.patch() <= release.patch()) {
                return true;
            }
        }
        return false;
    }
}
