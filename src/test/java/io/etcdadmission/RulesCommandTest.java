package io.etcdadmission;

import static org.assertj.core.api.Assertions.assertThat;

import io.etcdadmission.policy.Rule;
import org.junit.jupiter.api.Test;

class RulesCommandTest {
    @Test
    void listsEveryRuleWithItsActionAndNoMarkup() {
        CommandRun run = CommandRun.of("rules", "--profile=compatible");
        assertThat(run.exitCode()).isZero();
        assertThat(run.out().lines().skip(1).map(line -> line.split(" ", 2)[0]))
                .containsExactlyElementsOf(
                        Fixtures.POLICY.rules().stream().map(Rule::id).toList());
        assertThat(run.out())
                .containsPattern("(?m)^size-range +deny +A size outside 1 to 7\\.$")
                .containsPattern("(?m)^flag-value +warn +A value that etcd refuses, ")
                .doesNotContain("`", "](");
    }

    @Test
    void describesOneRuleUnderAPolicy() {
        CommandRun run = CommandRun.of("rules", "storage-missing", "--policy", "examples/policy.yaml");
        assertThat(run.exitCode()).isZero();
        assertThat(run.out()).isEqualToNormalizingNewlines("""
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
        assertThat(CommandRun.of("rules", "flag-vaule").onlyError())
                .isEqualTo("there is no rule \"flag-vaule\"; write flag-value");
    }
}
