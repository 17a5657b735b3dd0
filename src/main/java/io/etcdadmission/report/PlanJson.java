package io.etcdadmission.report;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.etcd.Release;
import io.etcdadmission.upgrade.Hop;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The JSON of upgrade. Members may be added, but never changed or removed. */
record PlanJson(JsonResults results) implements Format<PlannedCluster, FleetTable> {
    @Override
    public void write(PlannedCluster cluster) throws IOException {
        Result about = cluster.about();
        ObjectNode json = JsonResults.about(about)
                .put("from", cluster.from().map(Release::number).orElse(null));
        cluster.blockers().forEach(json.putArray("blockedBy")::add);
        Optional<Remark> onForm =
                cluster.onItsForm().map(text -> new Remark(Remark.Level.NOTE, "", FieldPath.ROOT, about.place(), text));
        JsonResults.addNotes(
                json, Stream.concat(onForm.stream(), about.remarks().stream()).toList(), about);
        ArrayNode steps = json.putArray("steps");
        for (PlannedCluster.Stage stage : cluster.stages()) {
            ObjectNode step = steps.addObject().put("to", stage.hop().to().number());
            JsonResults.addFindingsAndNotes(step, stage.remarks(), about);
            Stream.concat(stage.hop().ownChecks().stream(), Hop.COMMON_CHECKS.stream())
                    .forEach(step.putArray("checks")::add);
        }
        results.write(json);
    }

    @Override
    public void finish(FleetTable fleet, List<Failure> failures) throws IOException {
        ObjectNode summary = countsOf(fleet.total).put("unread", fleet.unread);
        ObjectNode releases = summary.putObject("releases");
        fleet.rows().forEach((release, row) -> releases.set(release, countsOf(row)));
        results.finish(List.of(), failures, summary);
    }

    private static ObjectNode countsOf(FleetTable.Row row) {
        return JsonOutput.object()
                .put("clusters", row.clusters)
                .put("done", row.done)
                .put("ready", row.ready)
                .put("blocked", row.blocked());
    }
}
