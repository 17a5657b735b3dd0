package io.etcdadmission.document;

import com.github.zafarkhaja.semver.Version;
import io.etcdadmission.etcd.Release;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Strict Semantic Versioning 2.0, which is how the operator reads {@code spec.version}. */
public final class Versions {
    /**
     * The order that Semantic Versioning defines. The library's own order counts build metadata, and compares a numeric
     * pre-release identifier with a textual one as text, where the number must come first.
     */
    public static final Comparator<Version> PRECEDENCE = Comparator.comparingLong(Version::majorVersion)
            .thenComparingLong(Version::minorVersion)
            .thenComparingLong(Version::patchVersion)
            .thenComparing(version -> version.preReleaseVersion().isEmpty())
            .thenComparing(Versions::preRelease, (a, b) -> Arrays.compare(a, b, Versions::compareIdentifiers));

    // Far above any image tag, and bounds the parser's work.
    private static final int MAX_LENGTH = 4096;

    // What packagers add to the tag of a finished release, as in 3.5.21-0, 3.5.21-arm64 and 3.6.4-debian-12-r3.
    private static final Pattern PACKAGING =
            Pattern.compile("(?:(?:r?\\d++|amd64|arm64|arm|ppc64le|s390x|debian|k3s\\d++|build\\d++)(?:-|\\z))++");

    private static final Pattern TAG = Pattern.compile("v?3\\.(\\d{1,2})(?:\\.(\\d{1,3}))?([-_+].*)?");
    private static final Pattern BEFORE_A_RELEASE = Pattern.compile("-(?:alpha|beta|rc|pre|dev).*");

    private Versions() {}

    /**
     * Returns the release that an image's tag names, whatever a packager has added to it. A tag such as {@code 3.5}
     * stands for the newest known release of that minor.
     */
    public static Optional<Release> releaseOfTag(String tag) {
        Matcher parts = TAG.matcher(tag);
        if (!parts.matches()) {
            return Optional.empty();
        }
        long minor = Long.parseLong(parts.group(1));
        return Optional.of(
                parts.group(2) == null
                        ? Release.newestOf(minor).orElse(new Release(minor, 0, false))
                        : new Release(
                                minor,
                                Long.parseLong(parts.group(2)),
                                parts.group(3) != null
                                        && BEFORE_A_RELEASE
                                                .matcher(parts.group(3))
                                                .matches()));
    }

    public static Optional<Version> parse(String text) {
        return text.isEmpty() || text.length() > MAX_LENGTH ? Optional.empty() : Version.tryParse(text);
    }

    /** Returns the lowest of the versions that can be parsed. */
    public static Optional<Version> lowest(Stream<String> versions) {
        return versions.distinct().flatMap(text -> parse(text).stream()).min(PRECEDENCE);
    }

    /** Returns the release that a version names, or empty if its major version is not 3. */
    public static Optional<Release> releaseOf(Version version) {
        return version.majorVersion() == 3
                ? Optional.of(new Release(version.minorVersion(), version.patchVersion(), isBeforeItsRelease(version)))
                : Optional.empty();
    }

    private static boolean isBeforeItsRelease(Version version) {
        return version.preReleaseVersion()
                .filter(suffix -> !PACKAGING.matcher(suffix).matches())
                .isPresent();
    }

    /** Turns {@code v3.5.9} into {@code 3.5.9}. Other text is kept, so that a denial quotes what the user wrote. */
    public static String withoutPrefix(String text) {
        return text.startsWith("v") && parse(text.substring(1)).isPresent() ? text.substring(1) : text;
    }

    private static String[] preRelease(Version version) {
        return version.preReleaseVersion().orElse("").split("\\.", -1);
    }

    private static int compareIdentifiers(String a, String b) {
        if (isNumeric(a) != isNumeric(b)) {
            return isNumeric(a) ? -1 : 1;
        }
        // Numbers have no leading zeros, so the longer is the larger.
        return isNumeric(a) && a.length() != b.length() ? Integer.compare(a.length(), b.length()) : a.compareTo(b);
    }

    private static boolean isNumeric(String identifier) {
        return identifier.chars().allMatch(Character::isDigit);
    }
}
