package io.etcdadmission.policy.rules;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.etcdadmission.Fixtures;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Settings;
import io.etcdadmission.policy.Severity;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** Holds the table in the rule reference to the rule list. */
class RuleReferenceTest {
    private static final Path REFERENCE = Path.of("docs/rules.md");
    private static final String START = "<!-- generated from the rule list -->\n";
    private static final String END = "<!-- end of generated table -->";

    @Test
    void tableIsCurrent() throws IOException {
        String page = Files.readString(REFERENCE);
        String current = page.substring(0, page.indexOf(START)) + START + table() + page.substring(page.indexOf(END));
        if (Boolean.getBoolean("docs.update")) {
            Files.writeString(REFERENCE, current);
        }
        assertThat(Files.readString(REFERENCE))
                .as("run ./mvnw test -Dtest=RuleReferenceTest -Ddocs.update")
                .isEqualTo(current);
    }

    private static String table() {
        return "| Id | Action | Applies to | Objects to |\n|---|---|---|---|\n"
                + Fixtures.POLICY.rules().stream()
                        .map(rule -> "| `%s` | %s | %s | %s |\n"
                                .formatted(rule.id(), action(rule), rule.scope().description(), rule.summary()))
                        .collect(joining());
    }

    private static String action(Rule rule) {
        return Settings.DEFAULT.actionFor(rule) + (rule.severity() == Severity.CORE ? ", core" : "");
    }
}
