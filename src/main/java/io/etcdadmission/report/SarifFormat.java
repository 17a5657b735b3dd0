package io.etcdadmission.report;

import static io.etcdadmission.report.JsonOutput.object;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.forms.Forms;
import io.etcdadmission.policy.CustomRule;
import io.etcdadmission.policy.Policy;
import io.etcdadmission.policy.RuleText;
import io.etcdadmission.repair.Repair;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** SARIF 2.1.0, for code scanning. */
final class SarifFormat implements Format<Result, Summary> {
    private static final String SCHEMA =
            "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
    private static final String FOLLOW_MESSAGE = "The result's message says what to do.";

    private final JsonOutput json;
    private final Fingerprints fingerprints = new Fingerprints();
    private final SourceLines lines = new SourceLines();

    SarifFormat(PrintWriter out, Policy policy, String version) throws IOException {
        json = new JsonOutput(out);
        json.generator.writeStartObject();
        json.writeMembers(object().put("$schema", SCHEMA).put("version", "2.1.0"));
        json.generator.writeArrayFieldStart("runs");
        json.generator.writeStartObject();
        ObjectNode run = object();
        ObjectNode driver = run.putObject("tool").putObject("driver");
        addRules(driver.put("name", "etcd-admission").put("version", version).putArray("rules"), policy);
        json.writeMembers(run.put("columnKind", "utf16CodeUnits"));
        json.generator.writeArrayFieldStart("results");
    }

    private static void addRules(ArrayNode rules, Policy policy) {
        Map<String, RuleText> texts = Forms.CATALOG.texts();
        // A custom rule has only what its author wrote.
        for (CustomRule own : policy.settings().custom()) {
            texts.put(own.rule().id(), new RuleText(own.text().why(), "", FOLLOW_MESSAGE));
        }
        policy.rules()
                .forEach(rule -> rules.add(
                        ruleOf(rule.id(), requireNonNull(texts.get(rule.id())).plain())));
        String notice = "Something to know about an object, which comes from no rule.";
        rules.add(ruleOf(Remark.NO_RULE, new RuleText(notice, "", FOLLOW_MESSAGE)));
    }

    private static ObjectNode ruleOf(String id, RuleText text) {
        ObjectNode rule = object().put("id", id);
        rule.set("shortDescription", textOf(text.checks()));
        rule.set("fullDescription", textOf((text.checks() + " " + text.why()).strip()));
        return rule.set("help", textOf(text.fix()));
    }

    @Override
    public void write(Result result) throws IOException {
        for (Remark remark : result.remarks()) {
            ObjectNode entry = object().put("ruleId", remark.ruleOrNotice()).put("level", levelOf(remark));
            entry.set("message", textOf(result.describe(remark)));
            // GitHub takes no result without a file and a line.
            ObjectNode location = addLocation(entry, result.fileOf(remark.place()));
            if (!result.name().isEmpty()) {
                location.putArray("logicalLocations")
                        .addObject()
                        .put("fullyQualifiedName", result.namespace() + "/" + result.name())
                        .put("kind", "resource");
            }
            entry.putObject("partialFingerprints").put("primaryLocationLineHash", fingerprints.next(result, remark));
            if (remark.fix() != null && remark.place() != null) {
                addFix(entry, remark.fix(), remark.place());
            }
            json.write(entry);
        }
    }

    private static String levelOf(Remark remark) {
        return remark.level().called("error", "warning", "note");
    }

    private static void addFix(ObjectNode entry, Fix fix, Place place) {
        List<Fix.Replacement> replacements = fix.replacements().get();
        if (replacements.isEmpty()) {
            return;
        }
        Repair repair = fix.repair();
        String effect = repair.effect().map("; this "::concat).orElse("");
        ObjectNode offer = entry.putArray("fixes").addObject();
        offer.set("description", textOf(repair.finding().fix() + (repair.isSafe() ? "" : " (unsafe)") + effect));
        offer.putObject("properties").put("safe", repair.isSafe());
        ObjectNode change = artifactOf(place);
        offer.putArray("artifactChanges").add(change);
        for (Fix.Replacement one : replacements) {
            ObjectNode replacement = change.withArrayProperty("replacements").addObject();
            replacement.set("deletedRegion", regionOf(one.line(), one.column(), one.endLine(), one.endColumn()));
            replacement.putObject("insertedContent").put("text", one.text());
        }
    }

    @Override
    public void finish(Summary summary, List<Failure> failures) throws IOException {
        ObjectNode run = object();
        ArrayNode notifications = run.putArray("invocations")
                .addObject()
                .put("executionSuccessful", failures.isEmpty())
                .putArray("toolExecutionNotifications");
        failures.forEach(failure -> notifications.add(notification("error", failure.message(), failure.place())));
        summary.remarks.forEach(
                remark -> notifications.add(notification(levelOf(remark), remark.message(), remark.place())));
        json.generator.writeEndArray();
        json.writeMembers(run);
        json.finish();
    }

    private ObjectNode notification(String level, String message, @Nullable Place place) {
        ObjectNode notification = object().put("level", level).set("message", textOf(message));
        if (place != null) {
            addLocation(notification, place);
        }
        return notification;
    }

    // Even in SARIF's plain text, braces mark a placeholder and [a](b) is a link.
    private static ObjectNode textOf(String text) {
        return object().put("text", text.replace("{", "{{").replace("}", "}}").replace("](", "]\\("));
    }

    private ObjectNode addLocation(ObjectNode entry, Place place) {
        ObjectNode file = artifactOf(place);
        if (place.line() > 0) {
            SourceLines.Columns columns = lines.columnsOf(place);
            file.set("region", regionOf(place.line(), columns.start(), place.line(), columns.end()));
        }
        return entry.putArray("locations").addObject().set("physicalLocation", file);
    }

    private static ObjectNode artifactOf(Place place) {
        String path = URLEncoder.encode(place.file(), StandardCharsets.UTF_8)
                .replace("+", "%20")
                .replace("%2F", "/");
        return object().set("artifactLocation", object().put("uri", path.startsWith("/") ? "file://" + path : path));
    }

    private static ObjectNode regionOf(int line, int column, int endLine, int endColumn) {
        return object().put("startLine", line)
                .put("startColumn", column)
                .put("endLine", endLine)
                .put("endColumn", endColumn);
    }
}
