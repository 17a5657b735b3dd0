package io.etcdadmission.etcd;

import java.math.BigInteger;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;

/** The two flags that make etcd discard its history. Without them the database grows until it meets its quota. */
public final class Compaction {
    public static final String RETENTION = "auto-compaction-retention";
    static final String MODE = "auto-compaction-mode";

    private static final String REVISION = "revision";
    // Nobody keeps more than a month of history, so a larger number was meant as revisions.
    private static final long MOST_HOURS = 31 * 24;
    // Even at 100 bytes each, this many revisions are far beyond the largest advised quota.
    private static final long MOST_REVISIONS = 1_000_000_000;
    private static final long HOURS_IN_A_DURATION =
            Duration.ofNanos(Long.MAX_VALUE).toHours();

    private Compaction() {}

    public static boolean countsRevisions(Configuration configuration) {
        return configuration.text(MODE, "").equals(Optional.of(REVISION));
    }

    /** Whether etcd is certainly left to keep all of its history. */
    public static boolean isOff(Configuration configuration) {
        return configuration.text(RETENTION, "0").filter(Compaction::isZero).isPresent();
    }

    private static boolean isZero(String retention) {
        return GoValues.parseDecimal(retention).equals(Optional.of(BigInteger.ZERO))
                || GoValues.parseDuration(retention).equals(Optional.of(Duration.ZERO));
    }

    static void findIneffective(Configuration configuration, Consumer<ConfigError> report) {
        String mode = configuration.text(MODE, "periodic").orElse("");
        String retention = configuration.text(RETENTION, "0").orElse("");
        Optional<Long> count = GoValues.parseDecimal(retention).map(BigInteger::longValue);
        Optional<Duration> period = GoValues.parseDuration(retention);
        boolean isRevision = mode.equals(REVISION);
        if (!isRevision && !mode.equals("periodic")) {
            return;
        }
        if (isZero(retention)) {
            String fix = "set " + RETENTION + " to a value such as " + (isRevision ? "100000" : "1h");
            configuration
                    .error(MODE, "has no retention, so etcd never compacts", fix, RETENTION)
                    .ifPresent(report);
        } else if (isRevision && period.isPresent()) {
            configuration
                    .error(
                            RETENTION,
                            "is a duration, which the mode revision reads as a huge number of revisions, so etcd never compacts",
                            "set " + MODE + " to periodic, or write the number of revisions to keep",
                            MODE)
                    .ifPresent(report);
        } else if (isRevision
                ? count.orElse(0L) > MOST_REVISIONS
                : period.orElse(Duration.ZERO).toHours() > MOST_HOURS) {
            configuration
                    .error(
                            RETENTION,
                            "is so long that the database is likely to fill up before etcd compacts",
                            "write one such as " + (isRevision ? "100000" : "24h"),
                            MODE)
                    .ifPresent(report);
        } else if (!isRevision && count.orElse(0L) > MOST_HOURS) {
            String outcome = count.get() > HOURS_IN_A_DURATION
                    ? "which overflows and crashes some starts of etcd"
                    : "so etcd first compacts after " + count.get() / 24 + " days";
            configuration
                    .error(
                            RETENTION,
                            "means " + count.get() + " hours, " + outcome,
                            "set " + MODE + " to revision, or write a period such as 24h",
                            MODE)
                    .ifPresent(report);
        }
    }
}
