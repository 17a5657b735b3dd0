package io.etcdadmission.report;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** GitLab's Code Quality report, which a merge request shows beside its lines. */
final class GitlabFormat implements Format<Result, Summary> {

    private final JsonOutput json;
    private final Fingerprints fingerprints = new Fingerprints();

    GitlabFormat(PrintWriter out) throws IOException {
        json = new JsonOutput(out);
        json.generator.writeStartArray();
    }

    @Override
    public void write(Result result) throws IOException {
        for (Remark remark : result.remarks()) {
            writeEntry(
                    remark.ruleOrNotice(),
                    severityOf(remark),
                    result.describe(remark),
                    result.fileOf(remark.place()),
                    fingerprints.next(result, remark));
        }
    }

    @Override
    public void finish(Summary summary, List<Failure> failures) throws IOException {
        for (Remark remark : summary.remarks) {
            writeOnTheRun(remark.ruleOrNotice(), severityOf(remark), remark.message(), remark.place());
        }
        for (Failure failure : failures) {
            writeOnTheRun("not-judged", "blocker", failure.message(), failure.place());
        }
        json.finish();
    }

    private void writeOnTheRun(String check, String severity, String message, @Nullable Place known)
            throws IOException {
        Place place = known == null ? new Place(".", 1, false) : known.withALine();
        writeEntry(check, severity, message, place, fingerprints.next(place.file(), message));
    }

    private static String severityOf(Remark remark) {
        return remark.level().called("critical", "minor", "info");
    }

    private void writeEntry(String check, String severity, String description, Place place, String fingerprint)
            throws IOException {
        ObjectNode entry = JsonOutput.object()
                .put("description", description)
                .put("check_name", check)
                .put("fingerprint", fingerprint)
                .put("severity", severity);
        entry.putObject("location").put("path", place.file()).putObject("lines").put("begin", place.line());
        json.write(entry);
    }
}
