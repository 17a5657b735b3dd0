package io.etcdadmission;

import static org.assertj.core.api.Assertions.assertThat;

import io.etcdadmission.policy.Rule;
import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;

class RulesCommandTest {
    private final StringWriter out = new StringWriter();
    private final StringWriter errors = new StringWriter();

    @Test
    void listsEveryRuleWithItsActionAndNoMarkup() {
        assertThat(run("rules", "--profile=compatible")).isZero();
        assertThat(out.toString().lines().skip(1).map(line -> line.split(" ", 2)[0]))
                .containsExactlyElementsOf(
                        Fixtures.POLICY.rules().stream().map(Rule::id).toList());
        assertThat(out.toString())
                .containsPattern("(?m)^size-range +deny +A size outside 1 to 7\\.$")
                .containsPattern("(?m)^flag-value +warn +A value that etcd refuses, ")
                .doesNotContain("`", "](");
    }

    @Test
    void describesOneRuleUnderAPolicy() {
        assertThat(run("rules", "storage-missing", "--policy", "examples/policy.yaml"))
                .isZero();
        assertThat(out.toString()).isEqualToNormalizingNewlines("""
                storage-missing
                  Objects to: No volume claim. A member's data dies with its pod, and a claim cannot be added later.
                  Applies to: create
                  Action:     warn
                              ignore in dev-*
                  Waivable:   by "system:masters"
                """);
    }

    @Test
    void anUnknownIdExitsWithTwoAndSuggestsOne() {
        assertThat(run("rules", "flag-vaule")).isEqualTo(2);
        assertThat(errors.toString())
                .isEqualToIgnoringNewLines("etcd-admission: there is no rule \"flag-vaule\"; write flag-value");
    }

    private int run(String... arguments) {
        return Application.commandLine("rules")
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(errors))
                .execute(arguments);
    }
}
