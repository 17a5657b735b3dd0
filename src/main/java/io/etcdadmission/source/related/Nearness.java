package io.etcdadmission.source.related;

import io.etcdadmission.source.Manifests;
import java.io.File;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;

/** How near two files are. A repository often has one name in several folders, each for a cluster of its own. */
final class Nearness {
    private Nearness() {}

    /** How many folders their paths share. */
    static int ofFolders(String one, String other) {
        return StringUtils.countMatches(
                StringUtils.getCommonPrefix(Manifests.absolute(one), Manifests.absolute(other)), File.separatorChar);
    }

    /** The higher, the nearer. Nothing is nearer than the same file, and then comes the same folder. */
    static int of(String one, String other) {
        return one.equals(other)
                ? Integer.MAX_VALUE
                : 2 * ofFolders(one, other)
                        + (FilenameUtils.getFullPath(one).equals(FilenameUtils.getFullPath(other)) ? 1 : 0);
    }
}
