package io.etcdadmission.report;

import static io.etcdadmission.Fixtures.cluster;
import static io.etcdadmission.Fixtures.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.CommandRun;
import io.etcdadmission.Fixtures;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.forms.kstone.KstoneForm;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FormatsTest {
    private static final Place PLACE = new Place("my dir/a,b:c.yaml", 7, true);
    private static final FieldPath SIZE = FieldPath.ROOT.field("spec").field("size");
    private static final Result RESULT = new Result(
            new Place(PLACE.file(), 1, true),
            "prod",
            "orders",
            null,
            List.of(
                    new Remark(Remark.Level.DENY, "size-range", SIZE, PLACE, "100% of {0} is [a](b) é [size-range]"),
                    new Remark(Remark.Level.NOTE, "", SIZE, PLACE, "a note")),
            KstoneForm.FORM,
            "",
            Optional.empty(),
            Reading.NONE,
            Optional.empty());

    @Test
    void json() {
        assertThat(print(Output.JSON)).isASCII();
        assertThat(Fixtures.json(print(Output.JSON))).isEqualTo(yaml("""
                results:
                  - file: my dir/a,b:c.yaml
                    line: 1
                    form: kstone
                    kind: EtcdCluster
                    namespace: prod
                    name: orders
                    allowed: false
                    findings:
                      - {rule: size-range, action: deny, field: spec.size, line: 7, message: "100% of {0} is [a](b) é [size-range]"}
                    notes: [{rule: null, action: note, field: spec.size, line: 7, message: a note}]
                errors: [{file: /b.yaml, line: null, message: "broken\\n::error::"}]
                summary: {checked: 1, denied: 1, warned: 0, skipped: 1, unread: 0}
                """));
    }

    @Test
    void github() {
        assertThat(print(Output.GITHUB)).isEqualToNormalizingNewlines("""
                ::error file=my dir/a%2Cb%3Ac.yaml,line=7,title=size-range::prod/orders: spec.size: 100%25 of {0} is [a](b) é [size-range]
                ::notice file=my dir/a%2Cb%3Ac.yaml,line=7,title=etcd-admission::prod/orders: spec.size: a note
                ::error file=/b.yaml,title=etcd-admission::broken%0A::error::
                1 checked, 1 denied, 0 warned, 1 skipped, 1 error
                """);
    }

    @Test
    void sarif() {
        JsonNode log = Fixtures.json(print(Output.SARIF));
        JsonNode run = log.at("/runs/0");
        assertThat(log.get("version").asText()).isEqualTo("2.1.0");
        assertThat(run.at("/results/0").<ObjectNode>deepCopy().<ObjectNode>without("partialFingerprints"))
                .isEqualTo(yaml("""
                ruleId: size-range
                level: error
                message: {text: 'prod/orders: spec.size: 100% of {{0}} is [a]\\(b) é [size-range]'}
                locations:
                  - physicalLocation:
                      artifactLocation: {uri: my%20dir/a%2Cb%3Ac.yaml}
                      region: {startLine: 7, startColumn: 1, endLine: 7, endColumn: 1}
                    logicalLocations: [{fullyQualifiedName: prod/orders, kind: resource}]
                """));
        assertThat(run.at("/tool/driver/rules").findValuesAsText("id"))
                .doesNotHaveDuplicates()
                .containsAll(run.get("results").findValuesAsText("ruleId"));
        assertThat(run.get("invocations")).isEqualTo(yaml("""
                - executionSuccessful: false
                  toolExecutionNotifications:
                    - level: error
                      message: {text: "broken\\n::error::"}
                      locations: [{physicalLocation: {artifactLocation: {uri: "file:///b.yaml"}}}]
                """));
    }

    @ParameterizedTest
    @ValueSource(strings = {"text", "github"})
    void noNameKeyValueOrFileNameStartsALineOrMovesTheCursor(String format, @TempDir Path folder) throws IOException {
        String hostile = "a\n::stop-commands::x\r\033[2J\u202e";
        ObjectNode object = cluster("{}");
        object.withObject("/metadata").put("name", hostile).put("namespace", hostile);
        object.withObject("/spec").put("version", hostile).put(hostile, 1);
        Path file = Files.writeString(folder.resolve("a\n::stop-commands::\033.json"), object.toString());
        CommandRun run = CommandRun.of("check", "-o", format, file, folder.resolve("\n::absent\033"));
        assertThat(run.out().lines())
                .hasSize(format.equals("text") ? 4 : 5)
                .noneMatch(line -> line.startsWith("::stop"));
        assertThat(run.err()).hasLineCount(1);
        assertThat(run.out() + run.err()).doesNotContain("\033", "\r", "\u202e");
    }

    @Test
    void outputThatCannotBeWrittenIsAnError() {
        PrintWriter closed = new PrintWriter(new StringWriter());
        closed.close();
        StringWriter err = new StringWriter();
        assertThat(Output.TEXT
                        .report(new Console(closed, new PrintWriter(err)), Fixtures.POLICY, () -> "")
                        .finish(false))
                .isEqualTo(2);
        assertThat(err.toString()).contains("the output could not be written");
    }

    private static String print(Output output) {
        StringWriter out = new StringWriter();
        Report report = output.report(
                new Console(new PrintWriter(out), new PrintWriter(new StringWriter())), Fixtures.POLICY, () -> "1.2.3");
        report.add(RESULT);
        report.skip();
        report.fail(new Place("/b.yaml", 0, true), "broken\n::error::");
        report.finish(false);
        return out.toString();
    }
}
