package io.etcdadmission.report;

import static java.util.stream.Collectors.joining;

import io.etcdadmission.etcd.Release;
import io.etcdadmission.upgrade.Hop;
import io.etcdadmission.upgrade.UpgradePath;
import java.io.PrintWriter;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Prints each cluster's hops, then the checks for all hops, and for a fleet a table. */
record PlanText(PrintWriter out, TextFormat labels, boolean isLive, Set<String> onForms)
        implements Format<PlannedCluster, FleetTable> {
    PlanText(Console console, boolean isLive) {
        this(console.out(), new TextFormat(console.out(), console.takesColour()), isLive, new LinkedHashSet<>());
    }

    @Override
    public void write(PlannedCluster cluster) {
        Result about = cluster.about();
        cluster.onItsForm().ifPresent(onForms::add);
        String way = cluster.from().map(Release::toString).orElse("an unknown release")
                + (cluster.isDone() ? ", which is the target or later, so there is nothing to do" : "")
                + cluster.stages().stream()
                        .map(stage -> " -> " + stage.hop().to())
                        .collect(joining());
        String kind = about.form().isShared()
                ? about.form().kind().name()
                : about.form().name();
        out.println((about.place() == null ? "" : about.place() + ": ") + (about.fullName() + " (" + kind + ")").strip()
                + ": " + way);
        about.remarks().forEach(remark -> print("  ", remark));
        String whenClear = cluster.blockers().contains(UpgradePath.UNREAD)
                ? ": not all of its settings were read"
                : ": no setting in this document has to change";
        for (int i = 0; i < cluster.stages().size(); i++) {
            PlannedCluster.Stage stage = cluster.stages().get(i);
            boolean isClear = stage.remarks().stream().noneMatch(remark -> remark.level() == Remark.Level.DENY);
            out.println("  Step " + (i + 1) + ", to " + stage.hop().to() + (isClear ? whenClear : ":"));
            stage.remarks().forEach(remark -> print("    ", remark));
            stage.hop().ownChecks().forEach(check -> out.println("    first: " + check));
        }
        out.println();
    }

    private void print(String indent, Remark remark) {
        String field = remark.field().toString();
        String line = remark.place() == null || field.isEmpty()
                ? ""
                : "line " + remark.place().line() + ": ";
        out.println(indent + labels.label(remark.level()) + ": " + line + (field.isEmpty() ? "" : field + ": ")
                + remark.message());
    }

    @Override
    public void finish(FleetTable fleet, List<Failure> failures) {
        if (fleet.total.done < fleet.total.clusters) {
            out.println("For every step:");
            Stream.concat(Hop.COMMON_CHECKS.stream(), onForms.stream()).forEach(check -> out.println("  - " + check));
        }
        if (fleet.total.clusters > (isLive ? 0 : 1)) {
            String layout = "%-8s  %8s  %5s  %s";
            out.println((fleet.total.done < fleet.total.clusters ? System.lineSeparator() : "")
                    + layout.formatted("RELEASE", "CLUSTERS", "READY", "BLOCKED BY"));
            fleet.rows()
                    .forEach((release, row) -> out.println(
                            layout.formatted(release, row.clusters, row.done > 0 ? "done" : row.ready, blockersOf(row))
                                    .stripTrailing()));
        }
    }

    private static String blockersOf(FleetTable.Row row) {
        return row.blockers.entrySet().stream()
                .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
                .map(blocker -> blocker.getKey() + " (" + blocker.getValue() + ")")
                .collect(joining(", "));
    }
}
