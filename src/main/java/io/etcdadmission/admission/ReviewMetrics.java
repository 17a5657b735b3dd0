package io.etcdadmission.admission;

import io.etcdadmission.admission.Outcome.Result;
import io.etcdadmission.policy.Action;
import io.etcdadmission.policy.Rule;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/**
 * Counts and times calls. Every series exists from the start: no caller can add one, and Prometheus sees a counter's
 * first increase.
 */
final class ReviewMetrics {
    private static final String UNKNOWN_OPERATION = "unknown";
    // In milliseconds, from a review on a warmed-up JVM to the API server's default timeout.
    private static final Duration[] BUCKETS = DoubleStream.of(
                    0.1, 0.15, 0.25, 0.35, 0.5, 0.75, 1, 1.5, 2.5, 3.5, 5, 7.5, 10, 15, 25, 50, 100, 250, 500, 1000,
                    2500, 5000, 10_000)
            .mapToObj(millis -> Duration.ofNanos(Math.round(millis * 1e6)))
            .toArray(Duration[]::new);

    private record Call(Hook hook, String operation, Result result) {}

    private record Fired(String rule, Action action) {}

    private final Map<Call, Counter> calls = new HashMap<>();
    private final Map<Fired, Counter> findings = new HashMap<>();
    private final Map<Result, Counter> dryRuns = new EnumMap<>(Result.class);
    private final Map<Hook, Timer> durations = new EnumMap<>(Hook.class);

    ReviewMetrics(MeterRegistry registry, List<Rule> rules) {
        for (Hook hook : Hook.values()) {
            durations.put(
                    hook,
                    Timer.builder("etcd_admission.review.duration")
                            .description("Time from a call's headers to its answer")
                            .tag("hook", hook.toString())
                            .serviceLevelObjectives(BUCKETS)
                            .register(registry));
            Stream.concat(WriteExtractor.OPERATIONS.stream(), Stream.of(UNKNOWN_OPERATION))
                    .flatMap(operation -> Stream.of(Result.values()).map(result -> new Call(hook, operation, result)))
                    .forEach(call -> calls.put(call, register(call, registry)));
        }
        for (Result result : Result.values()) {
            dryRuns.put(
                    result,
                    Counter.builder("etcd_admission.dry.run.reviews")
                            .description("Calls to the webhook that were for a dry run")
                            .tag("result", result.toString())
                            .register(registry));
        }
        rules.stream()
                .flatMap(rule -> Stream.of(new Fired(rule.id(), Action.DENY), new Fired(rule.id(), Action.WARN)))
                .forEach(fired -> findings.put(fired, register(fired, registry)));
    }

    private static Counter register(Call call, MeterRegistry registry) {
        return Counter.builder("etcd_admission.reviews")
                .description("Calls to the webhook")
                .tag("hook", call.hook().toString())
                .tag("operation", call.operation())
                .tag("result", call.result().toString())
                .register(registry);
    }

    private static Counter register(Fired fired, MeterRegistry registry) {
        return Counter.builder("etcd_admission.findings")
                .description("Reviews in which a rule denied or warned")
                .tag("rule", fired.rule())
                .tag("action", fired.action().toString())
                .register(registry);
    }

    void record(Hook hook, Outcome outcome, Duration elapsed) {
        String stated = outcome.subject().operation();
        String operation = WriteExtractor.OPERATIONS.contains(stated) ? stated : UNKNOWN_OPERATION;
        series(calls, new Call(hook, operation, outcome.result())).increment();
        if (outcome.subject().isDryRun()) {
            series(dryRuns, outcome.result()).increment();
        }
        series(durations, hook).record(elapsed);
        outcome.deniedBy()
                .forEach(rule -> series(findings, new Fired(rule, Action.DENY)).increment());
        outcome.warnedBy()
                .forEach(rule -> series(findings, new Fired(rule, Action.WARN)).increment());
    }

    private static <K, M> M series(Map<K, M> meters, K key) {
        return Objects.requireNonNull(meters.get(key));
    }
}
