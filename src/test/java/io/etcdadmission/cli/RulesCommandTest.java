package io.etcdadmission.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.CommandRun;
import io.etcdadmission.Fixtures;
import io.etcdadmission.policy.Rule;
import java.util.stream.Stream;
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
                .containsPattern(
                        "(?m)^size-range +deny +kstone,etcd-operator +The size must be at least 1, and with kstone at most 7\\.$")
                .containsPattern(
                        "(?m)^flag-value +warn +all +Every flag and variable must have a value that etcd accepts, ")
                .doesNotContain("`", "](");
    }

    @Test
    void describesOneRuleUnderAPolicy() {
        CommandRun run = CommandRun.of("rules", "storage-missing", "--policy", "examples/policy.yaml");
        assertThat(run.exitCode()).isZero();
        assertThat(run.out())
                .containsSubsequence(
                        "storage-missing",
                        "Checks:     A new cluster should have a volume",
                        "Why:        Without one, ",
                        "Fix:        Add a claim template",
                        "Forms:      kstone, etcd-operator",
                        "Applies to: create",
                        "Action:     warn",
                        "ignore in dev-*",
                        "Waivable:   by \"system:masters\"",
                        "Fails (workload)",
                        "volumeClaimTemplates: null",
                        "=> spec.template.spec.containers[0].volumeMounts[0]: the data folder",
                        "Passes (workload)");
    }

    @Test
    void listsTheRulesOfAFormAsJson() {
        JsonNode rules = CommandRun.of("rules", "--forms=etcd-operator", "-o=json")
                .json()
                .get("rules");
        assertThat(rules.findValuesAsText("id"))
                .contains("flag-value", "change-dormant")
                .doesNotContain("learner-count");
        assertThat(rules).isNotEmpty().allSatisfy(rule -> {
            assertThat(rule.get("forms").valueStream().map(JsonNode::asText)).contains("etcd-operator");
            assertThat(Stream.of("checks", "why", "fix")
                            .map(key -> rule.get(key).asText()))
                    .allMatch(text -> text.endsWith(".") && !text.contains("`"));
            assertThat(rule.at("/failing/findings")).isNotEmpty();
            assertThat(rule.at("/passing/findings")).isEmpty();
        });
    }

    @Test
    void anUnknownIdExitsWithTwoAndSuggestsOne() {
        assertThat(CommandRun.of("rules", "flag-vaule").onlyError())
                .isEqualTo("there is no rule \"flag-vaule\"; write flag-value");
    }

    @Test
    void aCustomRuleIsListedAndExplained() {
        String[] policy = {"--policy", "examples/team-policy.yaml"};

        assertThat(CommandRun.of("rules", policy).out())
                .containsPattern("recent-release +deny +all +etcd.version >= \"3.5.20\"");
        assertThat(CommandRun.of("rules", "three-members", policy).out())
                .contains("etcd.replicas >= 3", "run at least three");
        assertThat(CommandRun.of("rules", "three-members", "-o", "json", policy)
                        .json()
                        .at("/rules/0/custom")
                        .asBoolean())
                .isTrue();
    }
}
