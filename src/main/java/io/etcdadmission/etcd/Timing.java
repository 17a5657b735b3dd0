package io.etcdadmission.etcd;

import java.math.BigInteger;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/** The heartbeat and the election timeout, which etcd checks together. */
public final class Timing {
    private static final String HEARTBEAT = "heartbeat-interval";
    private static final String ELECTION = "election-timeout";
    private static final BigInteger HEARTBEATS_PER_ELECTION = BigInteger.valueOf(5);
    private static final BigInteger MAX_ELECTION = BigInteger.valueOf(50_000);

    private Timing() {}

    /** A value for one timing flag that suits the other. */
    record Partner(String flag, BigInteger value) {
        Change change(Configuration configuration, Setting beside) {
            return Change.setting(configuration, flag, value.toString(), beside);
        }

        @Override
        public String toString() {
            return "set " + flag + " to " + value;
        }
    }

    /**
     * Advises how to set the other timing flag so that this one can keep its value. Empty if that is not needed or not
     * possible.
     */
    static Optional<Partner> partnerFor(String flag, Configuration configuration) {
        BigInteger heartbeat = configuration.number(HEARTBEAT, 100).orElse(BigInteger.ZERO);
        BigInteger election = configuration.number(ELECTION, 1000).orElse(MAX_ELECTION);
        BigInteger least = heartbeat.multiply(HEARTBEATS_PER_ELECTION);
        BigInteger most = election.divide(HEARTBEATS_PER_ELECTION);
        if (least.compareTo(election) <= 0) {
            return Optional.empty();
        }
        if (flag.equals(HEARTBEAT) && least.compareTo(MAX_ELECTION) <= 0) {
            return Optional.of(new Partner(ELECTION, least));
        }
        return flag.equals(ELECTION) && most.signum() > 0 && election.compareTo(MAX_ELECTION) <= 0
                ? Optional.of(new Partner(HEARTBEAT, most))
                : Optional.empty();
    }

    public static void check(Configuration configuration, Consumer<ConfigError> report) {
        BigInteger heartbeat = configuration.number(HEARTBEAT, 100).orElse(null);
        BigInteger election = configuration.number(ELECTION, 1000).orElse(null);
        if (BigInteger.ZERO.equals(heartbeat)) {
            configuration
                    .error(
                            HEARTBEAT,
                            "is 0 ms",
                            setting -> Advice.guess(
                                    "use 1 or more, or remove it for the default of 100", new Change.Removal(setting)))
                    .ifPresent(report);
        }
        if (election != null && election.compareTo(MAX_ELECTION) > 0) {
            configuration
                    .error(
                            ELECTION,
                            "is " + election + " ms",
                            setting -> Advice.guess(
                                    "use at most " + MAX_ELECTION, Change.value(setting, MAX_ELECTION.toString())))
                    .ifPresent(report);
        }
        if (heartbeat != null
                && election != null
                && heartbeat.multiply(HEARTBEATS_PER_ELECTION).compareTo(election) > 0) {
            tooFewHeartbeats(configuration, heartbeat, election).ifPresent(report);
        }
    }

    private static Optional<ConfigError> tooFewHeartbeats(
            Configuration configuration, BigInteger heartbeat, BigInteger election) {
        BigInteger least = heartbeat.multiply(HEARTBEATS_PER_ELECTION);
        Partner longer = new Partner(ELECTION, least);
        Function<Setting, Advice> fix = setting -> least.compareTo(MAX_ELECTION) <= 0
                ? Advice.guess(longer + " or more, or lower " + HEARTBEAT, longer.change(configuration, setting))
                : Advice.guess(
                        "set " + HEARTBEAT + " to a fifth of " + ELECTION + " or less",
                        Change.value(
                                setting,
                                election.divide(HEARTBEATS_PER_ELECTION).toString()));
        return configuration.has(HEARTBEAT)
                ? configuration.error(
                        HEARTBEAT,
                        "is " + heartbeat + " ms, more than a fifth of the election timeout of " + election + " ms",
                        fix,
                        ELECTION)
                : configuration.error(ELECTION, "is " + election + " ms, less than five heartbeats of 100 ms", fix);
    }
}
