package io.etcdadmission.report;

import com.fasterxml.jackson.core.JsonGenerator;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.repair.Repair;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** SARIF 2.1.0, for code scanning. */
final class SarifFormat implements Format {
    private static final String SCHEMA =
            "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
    private static final String FOLLOW_MESSAGE = "The result's message says what to do.";
    private final PrintWriter out;
    private final JsonGenerator json;
    private final Fingerprints fingerprints = new Fingerprints();
    private final SourceLines lines = new SourceLines();

    SarifFormat(PrintWriter out, List<Rule> rules, String version) throws IOException {
        this.out = out;
        this.json = JsonOutput.to(out);
        json.writeStartObject();
        json.writeStringField("$schema", SCHEMA);
        json.writeStringField("version", "2.1.0");
        json.writeArrayFieldStart("runs");
        json.writeStartObject();
        writeTool(rules, version);
        json.writeStringField("columnKind", "utf16CodeUnits");
        json.writeArrayFieldStart("results");
    }

    private void writeTool(List<Rule> rules, String version) throws IOException {
        json.writeObjectFieldStart("tool");
        json.writeObjectFieldStart("driver");
        json.writeStringField("name", "etcd-admission");
        json.writeStringField("version", version);
        json.writeArrayFieldStart("rules");
        Map<String, RuleText> texts = RuleText.all();
        for (Rule rule : rules) {
            // A custom rule has only what its author wrote.
            writeRule(rule.id(), rule.plainSummary(), texts.getOrDefault(rule.id(), new RuleText("", FOLLOW_MESSAGE)));
        }
        writeRule(
                Remark.NO_RULE,
                "Something to know about an object, which comes from no rule.",
                new RuleText("", FOLLOW_MESSAGE));
        json.writeEndArray();
        json.writeEndObject();
        json.writeEndObject();
    }

    private void writeRule(String id, String summary, RuleText text) throws IOException {
        json.writeStartObject();
        json.writeStringField("id", id);
        writeText("shortDescription", summary);
        writeText("fullDescription", (summary + " " + Rule.withoutMarkdown(text.why())).strip());
        writeText("help", Rule.withoutMarkdown(text.fix()));
        json.writeEndObject();
    }

    @Override
    public void write(Result result) throws IOException {
        for (Remark remark : result.remarks()) {
            json.writeStartObject();
            json.writeStringField("ruleId", remark.ruleOrNotice());
            json.writeStringField("level", levelOf(remark));
            writeText("message", result.describe(remark));
            // GitHub takes no result without a file and a line.
            writeLocation(
                    result.fileOf(remark.place()),
                    result.name().isEmpty() ? null : result.namespace() + "/" + result.name());
            json.writeObjectFieldStart("partialFingerprints");
            json.writeStringField("primaryLocationLineHash", fingerprints.next(result, remark));
            json.writeEndObject();
            if (remark.fix() != null && remark.place() != null) {
                writeFix(remark.fix(), remark.place());
            }
            json.writeEndObject();
        }
    }

    private static String levelOf(Remark remark) {
        return switch (remark.level()) {
            case DENY -> "error";
            case WARN -> "warning";
            case NOTE -> "note";
        };
    }

    private void writeFix(Fix fix, Place place) throws IOException {
        List<Fix.Replacement> replacements = fix.replacements().get();
        if (replacements.isEmpty()) {
            return;
        }
        Repair repair = fix.repair();
        json.writeArrayFieldStart("fixes");
        json.writeStartObject();
        writeText(
                "description",
                repair.finding().fix()
                        + (repair.isSafe() ? "" : " (unsafe)")
                        + repair.effect().map("; this "::concat).orElse(""));
        json.writeObjectFieldStart("properties");
        json.writeBooleanField("safe", repair.isSafe());
        json.writeEndObject();
        json.writeArrayFieldStart("artifactChanges");
        json.writeStartObject();
        writeArtifact(place);
        json.writeArrayFieldStart("replacements");
        for (Fix.Replacement replacement : replacements) {
            writeReplacement(replacement);
        }
        json.writeEndArray();
        json.writeEndObject();
        json.writeEndArray();
        json.writeEndObject();
        json.writeEndArray();
    }

    private void writeReplacement(Fix.Replacement replacement) throws IOException {
        json.writeStartObject();
        json.writeObjectFieldStart("deletedRegion");
        json.writeNumberField("startLine", replacement.line());
        json.writeNumberField("startColumn", replacement.column());
        json.writeNumberField("endLine", replacement.endLine());
        json.writeNumberField("endColumn", replacement.endColumn());
        json.writeEndObject();
        json.writeObjectFieldStart("insertedContent");
        json.writeStringField("text", replacement.text());
        json.writeEndObject();
        json.writeEndObject();
    }

    @Override
    public void finish(Summary summary) throws IOException {
        json.writeEndArray();
        json.writeArrayFieldStart("invocations");
        json.writeStartObject();
        json.writeBooleanField("executionSuccessful", summary.failures().isEmpty());
        json.writeArrayFieldStart("toolExecutionNotifications");
        for (Failure failure : summary.failures()) {
            writeNotification("error", failure.message(), failure.place());
        }
        for (Remark remark : summary.remarks()) {
            writeNotification(levelOf(remark), remark.message(), remark.place());
        }
        JsonOutput.finish(json, out);
    }

    private void writeNotification(String level, String message, @Nullable Place place) throws IOException {
        json.writeStartObject();
        json.writeStringField("level", level);
        writeText("message", message);
        if (place != null) {
            writeLocation(place, null);
        }
        json.writeEndObject();
    }

    // Even in SARIF's plain text, braces mark a placeholder and [a](b) is a link.
    private void writeText(String name, String text) throws IOException {
        json.writeObjectFieldStart(name);
        json.writeStringField("text", text.replace("{", "{{").replace("}", "}}").replace("](", "]\\("));
        json.writeEndObject();
    }

    private void writeLocation(Place place, @Nullable String object) throws IOException {
        json.writeArrayFieldStart("locations");
        json.writeStartObject();
        writeFile(place);
        if (object != null) {
            json.writeArrayFieldStart("logicalLocations");
            json.writeStartObject();
            json.writeStringField("fullyQualifiedName", object);
            json.writeStringField("kind", "resource");
            json.writeEndObject();
            json.writeEndArray();
        }
        json.writeEndObject();
        json.writeEndArray();
    }

    private void writeArtifact(Place place) throws IOException {
        json.writeObjectFieldStart("artifactLocation");
        String path = URLEncoder.encode(place.file(), StandardCharsets.UTF_8)
                .replace("+", "%20")
                .replace("%2F", "/");
        json.writeStringField("uri", path.startsWith("/") ? "file://" + path : path);
        json.writeEndObject();
    }

    private void writeFile(Place place) throws IOException {
        json.writeObjectFieldStart("physicalLocation");
        writeArtifact(place);
        if (place.line() > 0) {
            json.writeObjectFieldStart("region");
            SourceLines.Columns columns = lines.columnsOf(place);
            json.writeNumberField("startLine", place.line());
            json.writeNumberField("startColumn", columns.start());
            json.writeNumberField("endLine", place.line());
            json.writeNumberField("endColumn", columns.end());
            json.writeEndObject();
        }
        json.writeEndObject();
    }
}
