package io.etcdadmission.extension;

import io.etcdadmission.forms.kstone.EtcdCluster;
import io.etcdadmission.kubeclient.Informer.State;
import io.etcdadmission.kubeclient.Informer.Trouble;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The reports of several forms as one collection. */
final class ReportSources implements Supplier<State<EtcdClusterReport>> {
    private final List<Supplier<State<EtcdClusterReport>>> informers;
    private List<State<EtcdClusterReport>> mergedFrom = List.of();
    private @Nullable State<EtcdClusterReport> merged;

    ReportSources(List<Supplier<State<EtcdClusterReport>>> informers) {
        this.informers = informers;
    }

    /**
     * Merges the forms' reports, skipping forms whose CRD is not installed. Any other trouble is returned instead, as
     * the collection would be incomplete.
     */
    @Override
    public State<EtcdClusterReport> get() {
        List<State<EtcdClusterReport>> states =
                informers.stream().map(Supplier::get).toList();
        List<State<EtcdClusterReport>> served = states.stream()
                .filter(state -> state.trouble() != Trouble.NOT_SERVED)
                .toList();
        if (served.size() <= 1) {
            return served.isEmpty() ? states.get(0) : served.get(0);
        }
        return served.stream()
                .filter(state -> state.trouble() != null)
                .findFirst()
                .orElseGet(() -> merged(served));
    }

    @SuppressWarnings(
            "ReferenceEquality") // each change makes a new state, and comparing their maps would cost as much as
    // merging them
    private synchronized State<EtcdClusterReport> merged(List<State<EtcdClusterReport>> states) {
        if (merged != null
                && mergedFrom.size() == states.size()
                && IntStream.range(0, states.size()).allMatch(i -> states.get(i) == mergedFrom.get(i))) {
            return merged;
        }
        NavigableMap<String, EtcdClusterReport> byKey = new TreeMap<>();
        Set<String> seen = new HashSet<>();
        states.forEach(state -> state.byKey().forEach((key, report) -> {
            // A kind that is served in two versions is followed in both.
            if (!seen.add(report.status().form() + " " + report.status().kind() + " " + key)) {
                return;
            }
            String suffix = "";
            while (byKey.containsKey(key + suffix)) {
                suffix += "."
                        + (report.status().kind().equals(EtcdCluster.KIND)
                                ? report.status().form()
                                : report.status().kind().toLowerCase(Locale.ROOT));
            }
            byKey.put(key + suffix, suffix.isEmpty() ? report : renamed(report, suffix));
        }));
        mergedFrom = states;
        merged = new State<>(
                byKey, states.get(0).resourceVersion(), null, states.get(0).since());
        return merged;
    }

    private static EtcdClusterReport renamed(EtcdClusterReport report, String suffix) {
        return new EtcdClusterReport(
                report.metadata()
                        .edit()
                        .withName(report.metadata().getName() + suffix)
                        .build(),
                report.status());
    }
}
