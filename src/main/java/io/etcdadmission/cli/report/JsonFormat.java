package io.etcdadmission.cli.report;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The JSON that programs read. Members may be added, but never changed or removed. */
final class JsonFormat implements Format {
    private final PrintWriter out;
    private final JsonGenerator json;

    JsonFormat(PrintWriter out) throws IOException {
        this.out = out;
        this.json = JsonOutput.to(out);
        json.writeStartObject();
        json.writeArrayFieldStart("results");
    }

    @Override
    public void write(Result result) throws IOException {
        json.writeStartObject();
        writePlace(result.place());
        json.writeStringField("form", result.form().name());
        json.writeStringField("kind", result.form().kind().name());
        json.writeStringField("namespace", result.namespace());
        json.writeStringField("name", result.name());
        if (result.owner() != null) {
            json.writeStringField("owner", result.owner());
        }
        json.writeBooleanField("allowed", !result.has(Remark.Level.DENY));
        Map<Boolean, List<Remark>> remarks =
                result.remarks().stream().collect(Collectors.partitioningBy(Remark::isFinding));
        writeRemarks("findings", remarks.getOrDefault(true, List.of()));
        List<Remark> notes = remarks.getOrDefault(false, List.of());
        if (!notes.isEmpty()) {
            writeRemarks("notes", notes);
        }
        json.writeEndObject();
    }

    @Override
    public void finish(Summary summary) throws IOException {
        json.writeEndArray();
        if (!summary.failures().isEmpty()) {
            json.writeArrayFieldStart("errors");
            for (Failure failure : summary.failures()) {
                json.writeStartObject();
                writePlace(failure.place());
                json.writeStringField("message", failure.message());
                json.writeEndObject();
            }
            json.writeEndArray();
        }
        json.writeObjectFieldStart("summary");
        json.writeNumberField("checked", summary.checked());
        json.writeNumberField("denied", summary.denied());
        json.writeNumberField("warned", summary.warned());
        json.writeNumberField("skipped", summary.skipped());
        if (!summary.byRule().isEmpty()) {
            json.writeObjectFieldStart("rules");
            for (Summary.RuleCount count : summary.byRule()) {
                json.writeObjectFieldStart(count.rule());
                json.writeNumberField("denied", count.denied());
                json.writeNumberField("warned", count.warned());
                json.writeEndObject();
            }
        }
        JsonOutput.finish(json, out);
    }

    private void writeRemarks(String name, List<Remark> remarks) throws IOException {
        json.writeArrayFieldStart(name);
        for (Remark remark : remarks) {
            json.writeStartObject();
            json.writeStringField("rule", remark.rule().isEmpty() ? null : remark.rule());
            json.writeStringField("action", remark.level().toString());
            json.writeStringField("field", remark.field().toString());
            writeLine(remark.place());
            json.writeStringField("message", remark.message());
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private void writePlace(@Nullable Place place) throws IOException {
        json.writeStringField("file", place == null ? null : place.file());
        writeLine(place);
    }

    private void writeLine(@Nullable Place place) throws IOException {
        if (place == null || place.line() == 0) {
            json.writeNullField("line");
        } else {
            json.writeNumberField("line", place.line());
        }
    }
}
