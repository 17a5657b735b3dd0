package io.etcdadmission.policy.rules;

import static org.assertj.core.api.Assertions.assertThat;

import io.etcdadmission.Fixtures;
import io.etcdadmission.RuleFixture;
import io.etcdadmission.policy.Finding;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Verdict;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RulesTest {
    static List<String> ids() {
        return Fixtures.POLICY.rules().stream().map(Rule::id).toList();
    }

    @ParameterizedTest
    @MethodSource("io.etcdadmission.RuleFixture#all")
    void fixtureEarnsExactlyItsFindings(RuleFixture fixture) {
        Verdict verdict = Fixtures.POLICY.validate(fixture.write());
        assertThat(verdict.denials()).map(Finding::toString).containsExactlyInAnyOrderElementsOf(fixture.denials());
        assertThat(verdict.warnings()).map(Finding::toString).containsExactlyInAnyOrderElementsOf(fixture.warnings());
    }

    @ParameterizedTest
    @MethodSource("ids")
    void ruleHasAPassingAndAFailingFixture(String id) {
        assertThat(RuleFixture.of(id).map(RuleFixture::passes)).contains(true, false);
    }

    @Test
    void everyFixtureFileBelongsToAListedRule() {
        assertThat(RuleFixture.FOLDER.toFile().list())
                .containsExactlyInAnyOrderElementsOf(
                        ids().stream().map(id -> id + ".yaml").toList());
    }
}
