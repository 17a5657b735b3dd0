package io.etcdadmission.report;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The parts that the JSON of check, audit and upgrade has in common. */
final class JsonResults {
    final JsonGenerator json;
    private final PrintWriter out;
    private @Nullable Place ofObject;

    JsonResults(PrintWriter out) throws IOException {
        this.out = out;
        this.json = JsonOutput.to(out);
        json.writeStartObject();
        json.writeArrayFieldStart("results");
    }

    /** Opens an object's result, and writes what names the object. */
    void start(Result result) throws IOException {
        json.writeStartObject();
        ofObject = result.place();
        writePlace(result.place());
        if (!result.overlay().isEmpty()) {
            json.writeStringField("overlay", result.overlay());
        }
        json.writeStringField("form", result.form().name());
        json.writeStringField("kind", result.form().kind().name());
        json.writeStringField("namespace", result.namespace());
        json.writeStringField("name", result.name());
        if (result.unread().isPresent()) {
            json.writeBooleanField("unread", true);
        }
        if (result.owner() != null) {
            json.writeStringField("owner", result.owner());
        }
    }

    void writeRemarks(List<Remark> remarks) throws IOException {
        writeList("findings", remarks.stream().filter(Remark::isFinding).toList());
        writeNotes(remarks);
    }

    void writeNotes(List<Remark> remarks) throws IOException {
        List<Remark> notes =
                remarks.stream().filter(remark -> !remark.isFinding()).toList();
        if (!notes.isEmpty()) {
            writeList("notes", notes);
        }
    }

    /** Ends the results, writes the errors and the remarks on the run, and opens the summary. */
    void startSummary(List<Failure> failures, List<Remark> remarks) throws IOException {
        json.writeEndArray();
        if (!remarks.isEmpty()) {
            json.writeArrayFieldStart("notes");
            for (Remark remark : remarks) {
                json.writeStartObject();
                writePlace(remark.place());
                json.writeStringField("action", remark.level().toString());
                json.writeStringField("message", remark.message());
                json.writeEndObject();
            }
            json.writeEndArray();
        }
        if (!failures.isEmpty()) {
            json.writeArrayFieldStart("errors");
            for (Failure failure : failures) {
                json.writeStartObject();
                writePlace(failure.place());
                json.writeStringField("message", failure.message());
                json.writeEndObject();
            }
            json.writeEndArray();
        }
        json.writeObjectFieldStart("summary");
    }

    void finish() throws IOException {
        JsonOutput.finish(json, out);
    }

    private void writeList(String name, List<Remark> remarks) throws IOException {
        json.writeArrayFieldStart(name);
        for (Remark remark : remarks) {
            json.writeStartObject();
            json.writeStringField("rule", remark.rule().isEmpty() ? null : remark.rule());
            json.writeStringField("action", remark.level().toString());
            json.writeStringField("field", remark.field().toString());
            Place place = remark.place();
            if (place != null && ofObject != null && !place.file().equals(ofObject.file())) {
                json.writeStringField("file", place.file());
            }
            writeLine(place);
            json.writeStringField("message", remark.message());
            if (remark.excepted()) {
                json.writeBooleanField("excepted", true);
            }
            if (remark.fix() != null) {
                writeFix(remark.fix());
            }
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private void writeFix(Fix fix) throws IOException {
        json.writeObjectFieldStart("fix");
        json.writeBooleanField("safe", fix.repair().isSafe());
        json.writeFieldName("patch");
        try (JsonParser patch = fix.repair().patch().toJson().traverse()) {
            patch.nextToken();
            json.copyCurrentStructure(patch);
        }
        json.writeEndObject();
        json.writeBooleanField("fixRestartsPods", fix.repair().restartsPods());
        if (!fix.command().isEmpty()) {
            json.writeStringField("fixCommand", fix.command());
        }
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
