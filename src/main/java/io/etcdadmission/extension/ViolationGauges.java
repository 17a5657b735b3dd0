package io.etcdadmission.extension;

import io.etcdadmission.kubeclient.Informer;
import io.etcdadmission.policy.Action;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Write;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.prometheus.metrics.core.metrics.GaugeWithCallback;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Counts the stored clusters that violate each rule, and those that are denied in each namespace. */
final class ViolationGauges {
    private record Violation(String rule, String action) {}

    private static final Violation NOT_JUDGED = new Violation("not-judged", Action.DENY.toString());
    private static final int MAX_NAMESPACES = 100;
    // No namespace can have this name.
    private static final String OTHERS = "_others";

    private final Supplier<Informer.State<EtcdClusterReport>> informer;
    private Informer.@Nullable State<EtcdClusterReport> counted;
    private Map<Violation, Long> counts = Map.of();

    private ViolationGauges(Supplier<Informer.State<EtcdClusterReport>> informer) {
        this.informer = informer;
    }

    static void register(Supplier<Informer.State<EtcdClusterReport>> informer, List<Rule> rules, MeterRegistry meters) {
        ViolationGauges gauges = new ViolationGauges(informer);
        // These series exist from the start.
        Stream<Violation> ofRules = rules.stream()
                .filter(rule -> rule.scope().isServedByHooks() && rule.scope().covers(Write.Operation.AUDIT))
                .flatMap(rule ->
                        Stream.of(Action.DENY, Action.WARN).map(action -> new Violation(rule.id(), action.toString())));
        Stream.concat(ofRules, Stream.of(NOT_JUDGED))
                .forEach(violation -> Gauge.builder("etcd_admission.violating.clusters", () -> gauges.count(violation))
                        .description("Stored EtcdClusters that violate a rule; NaN while they cannot be read")
                        .tags("rule", violation.rule(), "action", violation.action())
                        .register(meters));
        Gauge.builder("etcd_admission.reports.available", () -> informer.get().trouble() == null ? 1 : 0)
                .description("1 while the reports are current")
                .register(meters);
        if (meters instanceof PrometheusMeterRegistry prometheus) {
            registerByNamespace(informer, prometheus);
        }
    }

    @SuppressWarnings("ReferenceEquality") // each change makes a new state, and comparing their maps would cost a count
    private synchronized double count(Violation violation) {
        Informer.State<EtcdClusterReport> state = informer.get();
        if (state.trouble() != null) {
            return Double.NaN;
        }
        if (state != counted) {
            counted = state;
            counts = state.byKey().values().stream()
                    .flatMap(report -> violationsIn(report.status()))
                    .collect(Collectors.groupingBy(found -> found, Collectors.counting()));
        }
        return counts.getOrDefault(violation, 0L);
    }

    private static Stream<Violation> violationsIn(EtcdClusterReport.Status status) {
        return status.error() != null
                ? Stream.of(NOT_JUDGED)
                : status.findings().stream()
                        .map(finding ->
                                new Violation(finding.rule(), finding.level().toString()))
                        .distinct();
    }

    /**
     * Lets each team have its own alert. The series come and go with each scrape, which Micrometer's own gauges cannot do.
     */
    private static void registerByNamespace(
            Supplier<Informer.State<EtcdClusterReport>> informer, PrometheusMeterRegistry meters) {
        GaugeWithCallback.builder()
                .name("etcd_admission_clusters_at_risk")
                .help("Stored clusters that have a fault that the policy denies, by their namespace")
                .labelNames("cluster_namespace")
                .callback(series ->
                        deniedByNamespace(informer.get()).forEach((namespace, count) -> series.call(count, namespace)))
                .register(meters.getPrometheusRegistry());
    }

    private static Map<String, Integer> deniedByNamespace(Informer.State<EtcdClusterReport> state) {
        Map<String, Integer> counts = new HashMap<>();
        for (EtcdClusterReport report : state.byKey().values()) {
            if (state.trouble() == null && !report.status().allowed()) {
                String namespace = report.metadata().getNamespace();
                counts.merge(
                        counts.size() < MAX_NAMESPACES || counts.containsKey(namespace) ? namespace : OTHERS,
                        1,
                        Integer::sum);
            }
        }
        return counts;
    }
}
