package io.etcdadmission.report;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.PrintWriter;

/** The JSON that programs read. Members may be added, but never changed or removed. */
final class JsonFormat implements Format {
    private final JsonResults results;
    private final JsonGenerator json;

    JsonFormat(PrintWriter out) throws IOException {
        results = new JsonResults(out);
        json = results.json;
    }

    @Override
    public void write(Result result) throws IOException {
        results.start(result);
        json.writeBooleanField("allowed", result.isAllowed());
        results.writeRemarks(result.remarks());
        json.writeEndObject();
    }

    @Override
    public void finish(Summary summary) throws IOException {
        results.startSummary(summary.failures(), summary.remarks());
        json.writeNumberField("checked", summary.checked());
        json.writeNumberField("denied", summary.denied());
        json.writeNumberField("warned", summary.warned());
        json.writeNumberField("skipped", summary.skipped());
        json.writeNumberField("unread", summary.unread());
        if (!summary.byRule().isEmpty()) {
            json.writeObjectFieldStart("rules");
            for (Summary.RuleCount count : summary.byRule()) {
                json.writeObjectFieldStart(count.rule());
                json.writeNumberField("denied", count.denied());
                json.writeNumberField("warned", count.warned());
                json.writeEndObject();
            }
        }
        results.finish();
    }
}
