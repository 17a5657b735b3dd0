package io.etcdadmission.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.CommandRun;
import io.etcdadmission.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.Strings;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Files and changes with their right verdicts, which are model-labelled from real runs, public reports and source code. */
class RecordedFilesTest {
    @TempDir
    Path folder;

    static Stream<Named<JsonNode>> cases() throws IOException {
        return Files.readAllLines(Path.of("src/test/resources/recorded/files.jsonl")).stream()
                .map(Fixtures::json)
                .map(entry -> Named.of(entry.get("name").asText(), entry));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void checkSaysWhatReallyHappens(JsonNode entry) throws IOException {
        List<String> words = new ArrayList<>(List.of("check", "-o=json", write("new", entry.get("files"))));
        entry.path("args").forEach(word -> words.add(word.asText()));
        if (entry.has("old")) {
            words.add("--old=" + write("old", entry.get("old")));
        }

        CommandRun run = CommandRun.of(words.toArray());

        List<String> actions = run.json().findValues("findings").stream()
                .flatMap(JsonNode::valueStream)
                .filter(finding -> Strings.CI.contains(
                        finding.get("field").asText() + " "
                                + finding.get("message").asText(),
                        entry.path("field").asText()))
                .map(finding -> finding.get("action").asText())
                .toList();
        boolean holds = switch (entry.get("expect").asText()) {
            case "deny" -> run.exitCode() == 1 && actions.contains("deny");
            case "flag" -> run.exitCode() < 2 && !actions.isEmpty();
            case "pass" -> run.exitCode() == 0 && !run.json().get("results").isEmpty();
            default -> run.exitCode() == 2 && run.json().at("/summary/unread").asInt() > 0;
        };
        assertThat(holds)
                .as(
                        "%s, as: %s%n%s",
                        entry.get("expect"), entry.get("why"), run.json().findValuesAsText("message"))
                .isTrue();
    }

    private String write(String side, JsonNode files) throws IOException {
        for (Map.Entry<String, JsonNode> file : files.properties()) {
            Path path = folder.resolve(side).resolve(file.getKey());
            Files.createDirectories(path.getParent());
            Files.writeString(path, file.getValue().asText());
        }
        return folder.resolve(side).toString();
    }
}
