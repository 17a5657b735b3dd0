package io.etcdadmission.e2e;

import static io.etcdadmission.Fixtures.json;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.report.Output;
import java.io.StringReader;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.w3c.dom.Element;
import org.xml.sax.InputSource;

/** Reads each output format as its consumer would, into lines such as "deny a.yaml:7 size-range". */
final class PrintedRemarks {

    private static final Pattern TEXT = Pattern.compile("(?m)^ *([^:\n]+)(?::(\\d+))?: (deny|warn|note): (.*)");
    private static final Pattern GITHUB =
            Pattern.compile("(?m)^::(\\w+) file=([^,]+)(?:,line=(\\d+))?,title=[-\\w]+::(.*)");
    private static final Map<String, String> LEVELS = Map.of(
            "error", "deny", "critical", "deny", "warning", "warn", "minor", "warn", "notice", "note", "info", "note");

    private PrintedRemarks() {}

    static List<String> in(Output format, String output) throws Exception {
        return (switch (format) {
                    case TEXT -> inText(output);
                    case JSON -> inJson(json(output));
                    case SARIF -> inSarif(json(output).at("/runs/0"));
                    case GITHUB ->
                        GITHUB.matcher(output)
                                .results()
                                .map(found -> line(found.group(1), found.group(2), found.group(3), found.group(4)));
                    case GITLAB -> inGitlab(json(output));
                    case JUNIT -> inJunit(output);
                })
                .toList();
    }

    private static Stream<String> inText(String text) {
        return TEXT.matcher(text)
                .results()
                .map(found -> line(found.group(3), found.group(1), found.group(2), found.group(4)));
    }

    private static Stream<String> inJson(JsonNode root) {
        return Stream.concat(root.get("results").valueStream(), Stream.of(root))
                .flatMap(owner -> Stream.concat(
                                owner.path("findings").valueStream(),
                                owner.path("notes").valueStream())
                        .map(remark -> line(
                                remark.get("action").asText(),
                                remark.path("file").asText(owner.path("file").asText()),
                                remark.get("line").asText(null),
                                remark.get("message").asText())));
    }

    private static Stream<String> inSarif(JsonNode run) {
        assertThat(run.get("results")).allSatisfy(result -> {
            assertThat(run.at("/tool/driver/rules").findValuesAsText("id"))
                    .contains(result.get("ruleId").asText());
            assertThat(result.at("/locations/0/physicalLocation/region/startLine")
                            .asInt())
                    .isPositive();
        });
        return Stream.concat(
                        run.get("results").valueStream(),
                        run.at("/invocations/0/toolExecutionNotifications").valueStream())
                .map(result -> line(
                        result.get("level").asText(),
                        result.at("/locations/0/physicalLocation/artifactLocation/uri")
                                .asText(),
                        result.at("/locations/0/physicalLocation/region/startLine")
                                .asText(null),
                        result.at("/message/text").asText()));
    }

    private static Stream<String> inGitlab(JsonNode entries) {
        assertThat(entries.findValuesAsText("fingerprint"))
                .hasSize(entries.size())
                .doesNotHaveDuplicates();
        assertThat(entries.findValuesAsText("check_name"))
                .hasSize(entries.size())
                .doesNotContain("");
        return entries.valueStream()
                .map(entry -> line(
                        entry.get("severity").asText(),
                        entry.requiredAt("/location/path").asText(),
                        entry.requiredAt("/location/lines/begin").asText(),
                        entry.get("description").asText()));
    }

    private static Stream<String> inJunit(String xml) throws Exception {
        Element root = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new InputSource(new StringReader(xml)))
                .getDocumentElement();
        Map.of("tests", "testcase", "failures", "failure", "errors", "error")
                .forEach((count, tag) -> assertThat(root.getAttribute(count))
                        .isEqualTo(String.valueOf(root.getElementsByTagName(tag).getLength())));
        assertThat(root.getAttribute("failures").equals("0")).isEqualTo(!xml.contains("deny: "));
        return inText(root.getTextContent());
    }

    private static String line(String level, String file, String line, String message) {
        String topic = message.contains("no status")
                ? "status"
                : message.contains("kustomize patch")
                        ? "patch"
                        : message.contains("templates are skipped")
                                ? "templates"
                                : message.replaceFirst(".*\\[([-\\w]+)]$", "$1");
        return LEVELS.getOrDefault(level, level) + " " + file + ":" + requireNonNullElse(line, "1") + " " + topic;
    }
}
