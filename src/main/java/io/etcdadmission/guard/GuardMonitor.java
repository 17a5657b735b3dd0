package io.etcdadmission.guard;

import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Notice;
import io.etcdadmission.kubeclient.ApiFailure;
import io.etcdadmission.policy.Verdict;
import io.etcdadmission.text.UserText;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The guard's metrics, and its line in the log when it cannot read. Nobody at a terminal sees a held drain or rollout. */
final class GuardMonitor {
    private static final Logger LOG = LoggerFactory.getLogger(GuardMonitor.class);
    private static final Duration BETWEEN_LOG_LINES = Duration.ofMinutes(5);

    enum Result {
        ADMITTED,
        HELD,
        UNCHECKED
    }

    private final MeterRegistry registry;
    private final Clock clock;
    private final Holds holds;
    private final Counter failures;
    private volatile Instant lastComplaint = Instant.MIN;

    GuardMonitor(MeterRegistry registry, Clock clock) {
        this.registry = registry;
        this.clock = clock;
        holds = new Holds(clock);
        failures = Counter.builder("etcd_admission.guard.failures")
                .description("Times that the guard could not read the cluster or write a Lease")
                .register(registry);
        Gauge.builder("etcd_admission.guard.longest.hold", holds, Holds::longestSeconds)
                .baseUnit("seconds")
                .description("For how long the oldest request that is still retried has been refused")
                .register(registry);
        Stream.of(GuardRequest.Target.values())
                .forEach(target -> Stream.of(Result.values()).forEach(result -> requests(target, result)));
    }

    Ruling record(GuardRequest request, Ruling ruling, boolean isChecked) {
        if (request.isDryRun()) {
            return ruling;
        }
        boolean isHeld = !ruling.verdict().allowed();
        requests(request.target(), isHeld ? Result.HELD : isChecked ? Result.ADMITTED : Result.UNCHECKED)
                .increment();
        if (isHeld) {
            return new Ruling(ruling.verdict(), ruling.wayOut(), holds.refuse(request));
        }
        holds.admit(request);
        return ruling;
    }

    /** Returns the warning for the caller. */
    Ruling failed(ApiFailure failure) {
        // The client's own advice is for someone at a command line.
        String cause = UserText.oneLine(
                String.valueOf(failure.getMessage()).replaceFirst("; (ask for|check that|log in).*", ""));
        failures.increment();
        if (clock.instant().isAfter(lastComplaint.plus(BETWEEN_LOG_LINES))) {
            lastComplaint = clock.instant();
            LOG.warn("the guard admits requests unchecked, as it cannot use the API server: {}", cause);
        }
        return Ruling.of(new Verdict(
                List.of(),
                List.of(new Notice(FieldPath.ROOT, "the guard of etcd could not check this request: " + cause))));
    }

    private Counter requests(GuardRequest.Target target, Result result) {
        return Counter.builder("etcd_admission.guard.requests")
                .description("Requests that the guard was asked about, apart from dry runs")
                .tag("target", target.name().toLowerCase(Locale.ROOT).replace("_", ""))
                .tag("result", result.name().toLowerCase(Locale.ROOT))
                .register(registry);
    }
}
