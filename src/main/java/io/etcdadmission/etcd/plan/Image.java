package io.etcdadmission.etcd.plan;

import io.etcdadmission.compatibility.Internal;
import io.etcdadmission.etcd.Origin;
import io.etcdadmission.etcd.Release;
import java.util.Optional;

/**
 * The image that the members are to run.
 *
 * @param version as the user wrote it
 * @param release empty when the version names no release of etcd 3
 * @param tagPrefix what the user has to write before a release's number, such as {@code v}
 * @param repository empty when it is not known
 * @param isStock whether it is certainly one of etcd's own images, which hold no files of the user's
 */
@Internal
public record Image(
        Origin versionField,
        String version,
        Optional<Release> release,
        String tagPrefix,
        Origin repositoryField,
        String repository,
        boolean isStock) {
    /** For a document that states a version, but not where the image comes from. */
    public static Image ofVersion(Origin field, String version, Optional<Release> release) {
        return new Image(field, version, release, "", Origin.NONE, "", false);
    }

    /** What to write in the version's field for that release. */
    public String versionOf(Release other) {
        return tagPrefix + "3." + other.minor() + "." + other.patch();
    }

    Image withRelease(Release other) {
        return new Image(
                versionField, versionOf(other), Optional.of(other), tagPrefix, repositoryField, repository, isStock);
    }
}
