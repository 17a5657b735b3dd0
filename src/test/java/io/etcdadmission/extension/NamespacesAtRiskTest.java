package io.etcdadmission.extension;

import static org.assertj.core.api.Assertions.assertThat;

import io.etcdadmission.Fixtures;
import io.etcdadmission.forms.kstone.KstoneForm;
import io.etcdadmission.kubeclient.Informer;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.time.Instant;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class NamespacesAtRiskTest {
    private final PrometheusMeterRegistry meters = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private final NavigableMap<String, EtcdClusterReport> reports = new TreeMap<>();
    private Informer.Trouble trouble;

    @BeforeEach
    void register() {
        ViolationGauges.register(() -> new Informer.State<>(reports, "1", trouble, Instant.now()), List.of(), meters);
    }

    @Test
    void aNamespaceHasASeriesOnlyWhileAClusterInItIsKnownToBeAtRisk() {
        store("a", "one", 9);
        store("a", "two", 9);
        store("b", "one", 3);
        assertThat(series()).containsExactly("{cluster_namespace=\"a\"} 2.0");

        store("a", "one", 3);
        store("a", "two", 3);
        store("b", "one", 9);
        assertThat(series()).containsExactly("{cluster_namespace=\"b\"} 1.0");

        trouble = Informer.Trouble.OUT_OF_TOUCH;
        assertThat(series()).isEmpty();
    }

    @Test
    void namespacesPastTheHundredthShareOneSeries() {
        IntStream.range(0, 130).forEach(i -> store("n" + i, "one", 9));

        assertThat(series()).hasSize(101).contains("{cluster_namespace=\"_others\"} 30.0");
    }

    private void store(String namespace, String name, int size) {
        reports.put(
                namespace + "/" + name,
                new Reporter(KstoneForm.FORM, Fixtures.POLICY, Fixtures.READER)
                        .reportOn(Fixtures.cluster("{metadata: {namespace: %s, name: %s}, spec: {size: %d}}"
                                .formatted(namespace, name, size))));
    }

    private List<String> series() {
        return meters.scrape()
                .lines()
                .filter(line -> line.startsWith("etcd_admission_clusters_at_risk"))
                .map(line -> line.replace("etcd_admission_clusters_at_risk", ""))
                .toList();
    }
}
