package io.etcdadmission.extension;

import io.etcdadmission.kubeclient.Informer;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.prometheus.metrics.core.metrics.GaugeWithCallback;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

/** Counts the clusters that the policy would deny, by their namespace, so that each team can get its own alert. */
final class NamespacesAtRisk {
    private static final int MAX_NAMESPACES = 100;
    // No namespace can have this name.
    private static final String OTHERS = "_others";

    private NamespacesAtRisk() {}

    // The series come and go with each scrape, which Micrometer's own gauges cannot do.
    static void register(Supplier<Informer.State<EtcdClusterReport>> informer, PrometheusMeterRegistry meters) {
        GaugeWithCallback.builder()
                .name("etcd_admission_clusters_at_risk")
                .help("Stored clusters that have a fault that the policy denies, by their namespace")
                .labelNames("cluster_namespace")
                .callback(series -> count(informer.get()).forEach((namespace, count) -> series.call(count, namespace)))
                .register(meters.getPrometheusRegistry());
    }

    private static Map<String, Integer> count(Informer.State<EtcdClusterReport> state) {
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
