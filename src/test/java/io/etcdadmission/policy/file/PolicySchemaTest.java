package io.etcdadmission.policy.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import io.etcdadmission.CommandRun;
import io.etcdadmission.Fixtures;
import io.etcdadmission.forms.Forms;
import io.etcdadmission.yaml.Unreadable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PolicySchemaTest {

    private static final Path PUBLISHED = Path.of("docs/policy.schema.json");

    @TempDir
    Path folder;

    @Test
    void theCopyInTheDocsIsCurrent() throws IOException {
        String printed = CommandRun.of("rules", "--schema").out();
        if (Boolean.getBoolean("docs.update")) {
            Files.writeString(PUBLISHED, printed);
        }

        assertThat(Files.readString(PUBLISHED))
                .as("run ./mvnw test -Dtest=PolicySchemaTest -Ddocs.update")
                .isEqualTo(printed);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            true  | {}
            true  | {rules: , namespaces: , profile: , custom: , exceptions: , defaults: , forms: }
            true  | {forms: all, profile: warn, waiverGroups: []}
            true  | {forms: [kstone, workload], namespaces: [{match: ["a-*", 123], profile: production, rules: {tls-off: ignore}}]}
            true  | {custom: [{id: own, expression: "true", action: warn, forms: [kstone], namespaces: [a], message: m, fix: f}], rules: {own: deny}}
            true  | {exceptions: [{namespace: a, name: b.c, rules: [tls-off], reason: r, until: "2027-03-01"}]}
            false | {rule: {}}
            false | {profile: strict}
            false | {forms: []}
            false | {forms: kstones}
            false | {waiverGroups: }
            false | {allowedRepositories: []}
            false | {rules: {tls-off: refuse}}
            false | {rules: {field-type: warn}}
            false | {namespaces: [{rules: {}}]}
            false | {namespaces: [{match: [A]}]}
            false | {custom: [{id: own}]}
            false | {custom: [{id: Own, expression: "true"}]}
            false | {custom: [{id: own, expression: "true", when: a}]}
            false | {exceptions: [{namespace: a, name: b, rules: [tls-off]}]}
            false | {exceptions: [{namespace: a, name: b, rules: [], reason: r}]}
            false | {exceptions: [{namespace: a, name: b, rules: [tls-off], reason: r, until: March}]}
            """)
    void theSchemaAndTheParserAgree(boolean isValid, String text) {
        assertThat(SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
                        .getSchema(new PolicyFile(Forms.CATALOG).schema())
                        .validate(Fixtures.yaml(text))
                        .isEmpty())
                .isEqualTo(isValid);
        assertThat(catchThrowable(() -> WrittenPolicy.settings(folder, text)) instanceof Unreadable)
                .isEqualTo(!isValid);
    }
}
