package io.etcdadmission.report;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.repair.Patch;
import io.etcdadmission.repair.Repair;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The parts that the JSON of check, audit and upgrade has in common. */
final class JsonResults {
    private final JsonOutput json;

    JsonResults(PrintWriter out) throws IOException {
        json = new JsonOutput(out);
        json.generator.writeStartObject();
        json.generator.writeArrayFieldStart("results");
    }

    /** Starts an object's result with what names the object. */
    static ObjectNode about(Result result) {
        ObjectNode about = at(result.place());
        if (!result.overlay().isEmpty()) {
            about.put("overlay", result.overlay());
        }
        about.put("form", result.form().name()).put("kind", result.form().kind().name());
        about.put("namespace", result.namespace()).put("name", result.name());
        result.reading().addTo(about);
        if (result.unread().isPresent()) {
            about.put("unread", true);
        }
        return result.owner() == null ? about : about.put("owner", result.owner());
    }

    static void addFindingsAndNotes(ObjectNode into, List<Remark> remarks, Result result) {
        ArrayNode findings = into.putArray("findings");
        remarks.stream().filter(Remark::isFinding).forEach(finding -> findings.add(entryOf(finding, result)));
        addNotes(into, remarks, result);
    }

    static void addNotes(ObjectNode into, List<Remark> remarks, Result result) {
        remarks.stream()
                .filter(remark -> !remark.isFinding())
                .forEach(note -> into.withArrayProperty("notes").add(entryOf(note, result)));
    }

    void write(ObjectNode result) throws IOException {
        json.write(result);
    }

    /** Ends the results, and writes the remarks on the run, the errors and the summary. */
    void finish(List<Remark> remarks, List<Failure> failures, ObjectNode summary) throws IOException {
        ObjectNode end = JsonOutput.object();
        for (Remark remark : remarks) {
            end.withArrayProperty("notes")
                    .add(at(remark.place())
                            .put("action", remark.level().toString())
                            .put("message", remark.message()));
        }
        for (Failure failure : failures) {
            end.withArrayProperty("errors").add(at(failure.place()).put("message", failure.message()));
        }
        json.generator.writeEndArray();
        json.writeMembers(end.set("summary", summary));
        json.finish();
    }

    private static ObjectNode entryOf(Remark remark, Result result) {
        ObjectNode entry = JsonOutput.object()
                .put("rule", remark.rule().isEmpty() ? null : remark.rule())
                .put("action", remark.level().toString())
                .put("field", remark.field().toString());
        Place place = remark.place();
        if (place != null
                && result.place() != null
                && !place.file().equals(result.place().file())) {
            entry.put("file", place.file());
        }
        entry.put("line", lineOf(place)).put("message", remark.message());
        if (remark.excepted()) {
            entry.put("excepted", true);
        }
        return remark.fix() == null ? entry : withFix(entry, remark.fix());
    }

    private static ObjectNode withFix(ObjectNode entry, Fix fix) {
        Repair repair = fix.repair();
        Patch patch = repair.patch();
        Optional<FieldPath> other = patch.otherObject();
        // JSON Patch has no way to change a file of plain text, or two objects at once.
        if (other.isEmpty() && !patch.own().equals(patch)) {
            return entry;
        }
        ObjectNode offer = entry.putObject("fix").put("safe", repair.isSafe());
        offer.set("patch", other.map(patch::below).orElse(patch).toJson());
        other.ifPresent(object -> offer.put("kind", object.parent().leaf()).put("name", object.leaf()));
        entry.put("fixRestartsPods", repair.restartsPods());
        return fix.command().isEmpty() ? entry : entry.put("fixCommand", fix.command());
    }

    private static ObjectNode at(@Nullable Place place) {
        return JsonOutput.object()
                .put("file", place == null ? null : place.file())
                .put("line", lineOf(place));
    }

    private static @Nullable Integer lineOf(@Nullable Place place) {
        return place == null || place.line() == 0 ? null : place.line();
    }
}
