package io.etcdadmission.source.rewrite;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.CommandRun;
import io.etcdadmission.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the commands that rewrite files on the cases in {@code rewrites.yaml}, whose head describes a case. */
class RewriteCasesTest {
    private static final JsonNode FILE = Fixtures.yaml(Path.of("src/test/resources/rewrites.yaml"));

    @TempDir
    Path folder;

    static Stream<Named<JsonNode>> cases() {
        return FILE.get("cases")
                .valueStream()
                .map(entry -> Named.of(entry.get("name").asText(), entry));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void theFileBecomesExactlyThis(JsonNode entry) throws IOException {
        for (String newline : List.of("\n", "\r\n")) {
            Path file = Files.writeString(
                    folder.resolve("etcd.yaml"), side(entry, '+').replace("\n", newline));

            CommandRun run =
                    CommandRun.of(entry.path("run").asText("check --fix").split(" ", -1), "--forms=all", file);

            assertThat(Files.readString(file))
                    .as(run.toString())
                    .isEqualTo(side(entry, '-').replace("\n", newline));
            entry.path("says")
                    .forEach(words -> assertThat(run.out() + run.err()).contains(words.asText()));
            assertThat(run.exitCode())
                    .as(run.toString())
                    .isEqualTo(entry.path("exit").asInt());
        }
    }

    /** The text before or after, which leaves out the lines that are marked for the other side. */
    private static String side(JsonNode entry, char other) {
        return FILE.get("heads")
                        .path(entry.path("head").asText())
                        .asText()
                        .replace("VERSION", entry.path("version").asText("3.5.33"))
                + entry.get("text")
                        .asText()
                        .lines()
                        .filter(line -> line.charAt(0) != other)
                        .map(line -> line.substring(1) + "\n")
                        .collect(joining());
    }
}
