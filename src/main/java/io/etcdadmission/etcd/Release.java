package io.etcdadmission.etcd;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** A release of etcd 3. */
public record Release(long minor, long patch, boolean isPreRelease) {
    /** The newest release of each minor that the flag table was checked against, oldest first. */
    public static final List<Release> NEWEST_KNOWN =
            DataFile.rows("releases.tsv").stream().map(row -> parse(row[0])).toList();

    public static final Comparator<Release> OLDEST_FIRST =
            Comparator.comparingLong(Release::minor).thenComparingLong(Release::patch);

    /** The command that finds v2 keys. Before 3.5.32 it misses those in the write-ahead log, and 3.6 does not have it. */
    public static final String V2STORE_CHECK = "etcdutl check v2store (of 3.5.32 or a later 3.5)";

    /** Parses {@code 3.5.8}, or {@code 3.5} as the first release of that minor. */
    static Release parse(String text) {
        String[] numbers = text.split("\\.", -1);
        return new Release(Long.parseLong(numbers[1]), numbers.length > 2 ? Long.parseLong(numbers[2]) : 0, false);
    }

    public static Optional<Release> newestOf(long minor) {
        for (Release known : NEWEST_KNOWN) {
            if (known.minor == minor) {
                return Optional.of(known);
            }
        }
        return Optional.empty();
    }

    public static Release newest() {
        return NEWEST_KNOWN.get(NEWEST_KNOWN.size() - 1);
    }

    /** Whether this release is older than the given version: {@code isBefore(3, 4, 0)} means "before 3.4.0". */
    public boolean isBefore(long otherMajor, long otherMinor, long otherPatch) {
        return otherMajor == 3 ? minor < otherMinor || (minor == otherMinor && patch < otherPatch) : otherMajor > 3;
    }

    public boolean isBefore(Release other) {
        return isBefore(3, other.minor, other.patch);
    }

    /** Whether the flag table is complete for this release. Even a patch release may add a flag. */
    public boolean isKnown() {
        return equals(nearestKnown());
    }

    public Release nearestKnown() {
        Release oldest = NEWEST_KNOWN.get(0);
        if (minor < oldest.minor) {
            return oldest;
        }
        return newestOf(minor)
                .map(known -> new Release(minor, Math.min(patch, known.patch), false))
                .orElseGet(Release::newest);
    }

    /** The three numbers, as in {@code 3.5.8}. */
    public String number() {
        return "3." + minor + "." + patch;
    }

    /** The oldest release of this minor from which etcd's guide allows an upgrade to the next. */
    public Release leastToUpgrade() {
        return new Release(minor, minor == 5 ? 32 : minor == 6 ? 11 : 0, false);
    }

    @Override
    public String toString() {
        return number() + (isPreRelease ? " (pre-release)" : "");
    }
}
