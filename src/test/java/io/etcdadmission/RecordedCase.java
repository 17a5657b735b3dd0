package io.etcdadmission;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * A write with the verdict that a real operator or etcd showed to be right, from {@code src/test/resources/recorded}.
 *
 * @param expect {@code deny}, {@code warn}, {@code flag} (either of those), {@code quiet} or {@code admit}, and then a field
 */
public record RecordedCase(String name, ObjectNode object, ObjectNode stored, String expect) {
    /** Objects and changes whose verdicts are model-labelled from runs of the operator, reports and etcd's docs. */
    public static List<RecordedCase> verdicts() {
        return lines("verdicts.jsonl")
                .map(line -> new RecordedCase(
                        line.get("name").asText(),
                        (ObjectNode) line.get("object"),
                        (ObjectNode) line.get("old"),
                        line.get("expect").asText()))
                .toList();
    }

    /** Starts of one member of etcd 3.5 to 3.7, which are to be admitted exactly when it took a write. */
    public static List<RecordedCase> boots() {
        return lines("boots.jsonl").map(RecordedCase::ofBoot).toList();
    }

    private static RecordedCase ofBoot(JsonNode boot) {
        ObjectNode cluster = Fixtures.cluster("spec: {size: 1, version: %s%s}"
                .formatted(boot.get("version").asText(), boot.get("tls").asBoolean() ? "" : ", secure: null"));
        ObjectNode template = cluster.withObject("/spec/template").set("extraArgs", boot.get("extraArgs"));
        boot.get("env")
                .forEachEntry((name, value) ->
                        template.withArray("env").addObject().put("name", name).set("value", value));
        return new RecordedCase(
                boot.toString(), cluster, null, boot.get("works").asBoolean() ? "admit" : "deny spec.template");
    }

    private static Stream<JsonNode> lines(String file) {
        return assertDoesNotThrow(() -> Files.readAllLines(Path.of("src/test/resources/recorded", file))).stream()
                .map(Fixtures::json);
    }

    /** Takes the fields of the denials, and the texts of the warnings. */
    public boolean isMetBy(List<String> denied, List<String> warnings) {
        String[] verbAndField = (expect + " ").split(" ", -1);
        String field = verbAndField[1];
        boolean denies = denied.stream().anyMatch(at -> at.startsWith(field));
        boolean warns = denied.isEmpty() && warnings.stream().anyMatch(warning -> warning.contains(field));
        return switch (verbAndField[0]) {
            case "deny" -> denies;
            case "warn" -> warns;
            case "flag" -> denies || warns;
            case "quiet" -> denied.isEmpty() && !warns;
            case "admit" -> denied.isEmpty();
            default -> throw new IllegalArgumentException(expect);
        };
    }

    @Override
    public String toString() {
        return name + ": " + expect;
    }
}
