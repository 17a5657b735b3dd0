package io.etcdadmission.report;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.List;

/** The JSON that programs read. Members may be added, but never changed or removed. */
record JsonFormat(JsonResults results) implements Format<Result, Summary> {
    @Override
    public void write(Result result) throws IOException {
        ObjectNode json = JsonResults.about(result).put("allowed", result.isAllowed());
        result.health().ifPresent(health -> health.addTo(json, result));
        JsonResults.addFindingsAndNotes(json, result.remarks(), result);
        results.write(json);
    }

    @Override
    public void finish(Summary summary, List<Failure> failures) throws IOException {
        ObjectNode counts = JsonOutput.object()
                .put("checked", summary.checked)
                .put("denied", summary.denied)
                .put("warned", summary.warned)
                .put("skipped", summary.skipped)
                .put("unread", summary.unread);
        for (Summary.RuleCount count : summary.byRule()) {
            counts.withObjectProperty("rules")
                    .putObject(count.rule())
                    .put("denied", count.denied())
                    .put("warned", count.warned());
        }
        results.finish(summary.remarks, failures, counts);
    }
}
