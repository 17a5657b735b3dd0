package io.etcdadmission.etcd.plan;

import io.etcdadmission.etcd.Origin;
import io.etcdadmission.etcd.Release;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The image that the members are to run.
 *
 * @param version as the user wrote it
 * @param release empty when the version names no release of etcd 3
 * @param candidates when the release is not known, those that it may be, with the likeliest first
 * @param tagPrefix what the user has to write before a release's number, such as {@code v}
 * @param repository empty when it is not known
 * @param isStock whether it is certainly one of etcd's own images, which hold no files of the user's
 */
public record Image(
        Origin versionField,
        String version,
        Optional<Release> release,
        List<Release> candidates,
        String tagPrefix,
        Origin repositoryField,
        String repository,
        boolean isStock) {
    /** The last release of each minor from 3.4 on, newest first. */
    public static final List<Release> RECENT = Release.NEWEST_KNOWN.stream()
            .filter(release -> !release.isBefore(3, 4, 0))
            .sorted(Comparator.comparingLong(Release::minor).reversed())
            .toList();

    /** Every known minor, and one that is yet to come. */
    public static final List<Release> ANY = Stream.concat(
                    RECENT.stream(),
                    Stream.of(
                            Release.NEWEST_KNOWN.get(0),
                            new Release(Release.newest().minor() + 1, 0, false)))
            .toList();

    /** For a document that states a version, but not where the image comes from. */
    public static Image ofVersion(Origin field, String version, Optional<Release> release) {
        return new Image(field, version, release, List.of(), "", Origin.NONE, "", false);
    }

    /** For a document that says nothing about its release. */
    public static Image unstated(Optional<Release> assumed) {
        return new Image(Origin.NONE, "", assumed, assumed.isEmpty() ? RECENT : List.of(), "", Origin.NONE, "", false);
    }

    /** The release, or else the best guess at it. */
    public Release likeliest() {
        return release.orElseGet(() -> candidates.isEmpty() ? Release.newest() : candidates.get(0));
    }

    /** The release, or else the one in a tag that a digest overrides. */
    public Optional<Release> tagged() {
        return release.or(() ->
                candidates.stream().findFirst().filter(first -> version.startsWith(tagPrefix + "3." + first.minor())));
    }

    /** What to write in the version's field for that release. */
    public String versionOf(Release other) {
        return tagPrefix + other.number();
    }

    public Image withRelease(Release other) {
        return new Image(
                versionField,
                versionOf(other),
                Optional.of(other),
                List.of(),
                tagPrefix,
                repositoryField,
                repository,
                isStock);
    }
}
