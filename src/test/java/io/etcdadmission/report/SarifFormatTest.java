package io.etcdadmission.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.CommandRun;
import io.etcdadmission.Fixtures;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The properties that GitHub's code scanning requires. */
class SarifFormatTest {
    private static final Path DENIED = Path.of("examples/manifests/denied.yaml");

    @TempDir
    Path folder;

    @Test
    void everyRuleHasADescriptionAndHelp() {
        JsonNode rules = runOn(DENIED).at("/tool/driver/rules");

        assertThat(rules).isNotEmpty().allSatisfy(rule -> {
            assertThat(rule.at("/fullDescription/text").asText()).isNotBlank().hasSizeLessThanOrEqualTo(1024);
            assertThat(rule.at("/help/text").asText()).isNotBlank();
        });
        assertThat(rules)
                .filteredOn(rule -> rule.get("id").asText().equals("flag-data-dir"))
                .singleElement()
                .satisfies(rule -> {
                    assertThat(rule.at("/fullDescription/text").asText()).contains("is lost with the pod");
                    assertThat(rule.at("/help/text").asText()).contains("keep the folder");
                });
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16"})
    void aRegionCoversTheTextOfItsLine(String charset) throws IOException {
        Path file = Files.writeString(
                folder.resolve("a.yaml"), Files.readString(DENIED).replace("\n", "\r\n"), Charset.forName(charset));

        assertThat(Files.readAllLines(DENIED).get(6)).isEqualTo("  size: 9");
        assertThat(runOn(file).at("/results/0/locations/0/physicalLocation/region"))
                .isEqualTo(Fixtures.yaml("{startLine: 7, startColumn: 3, endLine: 7, endColumn: 10}"));
    }

    @Test
    void eachResultHasAFingerprintThatOutlivesAMoveOfItsLine() throws IOException {
        Path file = Files.copy(DENIED, folder.resolve("a.yaml"));
        List<String> before = runOn(file).findValuesAsText("primaryLocationLineHash");
        Files.writeString(file, "# A comment.\n" + Files.readString(DENIED));

        assertThat(before).hasSize(3).doesNotHaveDuplicates();
        assertThat(runOn(file).findValuesAsText("primaryLocationLineHash")).isEqualTo(before);
    }

    private static JsonNode runOn(Path file) {
        return CommandRun.of("check", "-o=sarif", file).json().at("/runs/0");
    }
}
