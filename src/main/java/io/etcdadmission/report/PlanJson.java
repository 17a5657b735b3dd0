package io.etcdadmission.report;

import com.fasterxml.jackson.core.JsonGenerator;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.etcd.Release;
import io.etcdadmission.upgrade.Hop;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The JSON of upgrade. Members may be added, but never changed or removed. */
record PlanJson(JsonResults results) implements PlanFormat {
    @Override
    public void write(PlannedCluster cluster) throws IOException {
        JsonGenerator json = results.json;
        results.start(cluster.about());
        json.writeStringField("from", cluster.from().map(Release::number).orElse(null));
        writeTexts("blockedBy", List.copyOf(cluster.blockers()));
        results.writeNotes(Stream.concat(
                        cluster
                                .onItsForm()
                                .map(text -> new Remark(
                                        Remark.Level.NOTE,
                                        "",
                                        FieldPath.ROOT,
                                        cluster.about().place(),
                                        text))
                                .stream(),
                        cluster.about().remarks().stream())
                .toList());
        json.writeArrayFieldStart("steps");
        for (PlannedCluster.Stage stage : cluster.stages()) {
            json.writeStartObject();
            json.writeStringField("to", stage.hop().to().number());
            results.writeRemarks(stage.remarks());
            writeTexts(
                    "checks",
                    Stream.concat(stage.hop().ownChecks().stream(), Hop.COMMON_CHECKS.stream())
                            .toList());
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    @Override
    public void finish(FleetTable fleet, List<Failure> failures) throws IOException {
        results.startSummary(failures, List.of());
        writeCounts(fleet.total);
        results.json.writeNumberField("unread", fleet.unread);
        results.json.writeObjectFieldStart("releases");
        for (Map.Entry<String, FleetTable.Row> row : fleet.rows().entrySet()) {
            results.json.writeObjectFieldStart(row.getKey());
            writeCounts(row.getValue());
            results.json.writeEndObject();
        }
        results.finish();
    }

    private void writeCounts(FleetTable.Row row) throws IOException {
        results.json.writeNumberField("clusters", row.clusters);
        results.json.writeNumberField("done", row.done);
        results.json.writeNumberField("ready", row.ready);
        results.json.writeNumberField("blocked", row.blocked());
    }

    private void writeTexts(String name, List<String> texts) throws IOException {
        results.json.writeFieldName(name);
        results.json.writeArray(texts.toArray(String[]::new), 0, texts.size());
    }
}
