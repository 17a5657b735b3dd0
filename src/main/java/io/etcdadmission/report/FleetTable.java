package io.etcdadmission.report;

import io.etcdadmission.etcd.Release;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;

/** Counts the planned clusters by the release that they run. */
final class FleetTable {
    static final class Row {
        int clusters;
        int done;
        int ready;
        final Map<String, Integer> blockers = new TreeMap<>();

        private void add(PlannedCluster cluster) {
            clusters++;
            done += cluster.isDone() ? 1 : 0;
            ready += cluster.isReady() ? 1 : 0;
            cluster.blockers().forEach(blocker -> blockers.merge(blocker, 1, Integer::sum));
        }

        int blocked() {
            return clusters - done - ready;
        }
    }

    private static final Release UNKNOWN = new Release(Long.MAX_VALUE, 0, false);

    final Row total = new Row();
    int unread;
    private final Map<Release, Row> rows = new TreeMap<>(Release.OLDEST_FIRST);

    void add(PlannedCluster cluster) {
        total.add(cluster);
        rows.computeIfAbsent(cluster.from().orElse(UNKNOWN), release -> new Row())
                .add(cluster);
    }

    /** The rows by their release, from the oldest. */
    Map<String, Row> rows() {
        Map<String, Row> named = new LinkedHashMap<>();
        rows.forEach((release, row) -> named.put(release.equals(UNKNOWN) ? "unknown" : release.number(), row));
        return named;
    }
}
