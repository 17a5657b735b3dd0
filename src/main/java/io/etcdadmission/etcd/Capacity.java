package io.etcdadmission.etcd;

import java.math.BigInteger;
import java.util.Optional;
import java.util.function.Consumer;

/** Limits under which etcd starts, but refuses every write. */
public final class Capacity {
    static final String REQUEST_SIZE = "max-request-bytes";

    // etcd charges a put its key, its value and 256 bytes on top of the database, which is five pages when empty.
    private static final long EMPTY_DATABASE_AND_PUT = 5 * 4096 + 256 + 1;
    // The size of a raft request that puts a one-byte key. On half of all members, its id takes one more byte.
    private static final int SMALLEST_PUT = 18;
    // The smallest size of the request in which a member announces itself, without its name and client URLs.
    private static final int ANNOUNCEMENT = 28;
    // etcd adds this to the limit for gRPC, in a signed integer.
    private static final long GRPC_OVERHEAD = 512 * 1024;
    private static final String USE_THE_DEFAULT = "remove it for the default of 1.5 MiB";

    private Capacity() {}

    public static void check(Configuration configuration, Consumer<ConfigError> report) {
        long quota = configuration
                .number(ResourceNeeds.QUOTA, 0)
                .orElse(BigInteger.ZERO)
                .longValue();
        if (quota > 0 && quota <= EMPTY_DATABASE_AND_PUT) {
            configuration
                    .error(
                            ResourceNeeds.QUOTA,
                            "is " + quota + " bytes, which an empty database fills, so every write would fail",
                            "write the size in bytes, such as 2147483648 for 2 GiB")
                    .ifPresent(report);
        }
        if (configuration.has(REQUEST_SIZE)) {
            configuration
                    .number(REQUEST_SIZE, 0)
                    .flatMap(limit -> problemOfRequestSize(limit, configuration))
                    .flatMap(problem -> configuration.error(REQUEST_SIZE, problem, USE_THE_DEFAULT))
                    .ifPresent(report);
        }
    }

    private static Optional<String> problemOfRequestSize(BigInteger limit, Configuration configuration) {
        if (limit.compareTo(BigInteger.valueOf(Long.MAX_VALUE - GRPC_OVERHEAD)) > 0) {
            return Optional.of("overflows to a negative limit, so every request would fail");
        }
        if (limit.longValue() < SMALLEST_PUT) {
            return Optional.of("is " + limit + " bytes, less than the smallest write");
        }
        // Earlier releases announce a member through the v2 store, which has no such limit.
        int announcement = ANNOUNCEMENT
                + configuration.text("name", "").orElse("").length()
                + configuration.text("advertise-client-urls", "").orElse("").length();
        return !configuration.release().isBefore(3, 6, 0) && limit.longValue() < announcement
                ? Optional.of(
                        "is " + limit + " bytes, too few for a member to announce itself, so it would never serve")
                : Optional.empty();
    }
}
