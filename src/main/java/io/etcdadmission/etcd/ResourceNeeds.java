package io.etcdadmission.etcd;

import java.math.BigInteger;
import java.util.Optional;

/**
 * How much disk and memory a member may come to need, in bytes. The docs give the source of each figure.
 *
 * @param quota the size at which the database takes no more writes
 * @param keptLogFiles how many files of the write-ahead log etcd keeps
 */
public record ResourceNeeds(long quota, long keptLogFiles) {
    public static final String QUOTA = "quota-backend-bytes";
    public static final String LOG_FILES = "max-wals";
    public static final long DEFAULT_QUOTA = 2L << 30;
    public static final long DEFAULT_LOG_FILES = 5;
    public static final long UNLIMITED = Long.MAX_VALUE;

    private static final long LOG_FILE = 64_000_000;
    /** etcd sets aside the first file of its log and the next one as it starts. */
    public static final long DISK_TO_START = 2 * LOG_FILE;

    // Far beyond any volume, and keeps the sums within a long.
    private static final BigInteger MOST_LOG_FILES = BigInteger.valueOf(1L << 30);
    private static final long LARGEST_QUOTA = 1L << 60;
    private static final int DATABASE_PER_MEMORY = 4;

    /** Returns the footprint of a configuration, or empty when its quota is not known. */
    public static Optional<ResourceNeeds> of(Configuration configuration) {
        long files = configuration
                .number(LOG_FILES, DEFAULT_LOG_FILES)
                .map(count -> count.min(MOST_LOG_FILES).longValue())
                .orElse(DEFAULT_LOG_FILES);
        return configuration
                .number(QUOTA, 0)
                .map(BigInteger::longValue)
                .map(quota -> quota == 0 ? DEFAULT_QUOTA : quota < 0 || quota > LARGEST_QUOTA ? UNLIMITED : quota)
                .map(quota -> new ResourceNeeds(quota, files));
    }

    /** The size of the write-ahead log: the kept files, and the next one that etcd preallocates. */
    public long log() {
        return (keptLogFiles + 1) * LOG_FILE;
    }

    /**
     * The disk space for the log and two databases, as a defragmentation writes a second one. The quota must not be
     * unlimited.
     */
    public long disk() {
        return 2 * quota + log();
    }

    /** The least memory for a database at its quota. etcd indexes every key in memory. */
    public long memory() {
        return quota / DATABASE_PER_MEMORY;
    }

    /** The largest quota that fits on a volume, rounded down to whole MiB; 0 or less when none fits. */
    public long quotaFor(long volume) {
        long room = (volume - log()) / 2;
        return room - room % (1 << 20);
    }
}
