package io.etcdadmission.policy.rules;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.Fixtures;
import io.etcdadmission.RuleFixture;
import io.etcdadmission.forms.Forms;
import io.etcdadmission.forms.etcdoperator.EtcdOperatorForm;
import io.etcdadmission.forms.kstone.KstoneForm;
import io.etcdadmission.forms.workload.WorkloadForm;
import io.etcdadmission.policy.Finding;
import io.etcdadmission.policy.Policy;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Verdict;
import io.etcdadmission.policy.Write;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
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
        Verdict verdict = fixture.verdict();
        assertThat(own(verdict.denials(), fixture)).containsExactlyInAnyOrderElementsOf(fixture.denials());
        assertThat(own(verdict.warnings(), fixture)).containsExactlyInAnyOrderElementsOf(fixture.warnings());
    }

    @ParameterizedTest
    @MethodSource("io.etcdadmission.RuleFixture#all")
    void fixtureOnceStoredCanStillChangeItsLabelsAndFinalizers(RuleFixture fixture) {
        ObjectNode relabelled = Fixtures.merged(
                fixture.object(), Fixtures.yaml("metadata: {labels: {team: data}, finalizers: [example.com/backup]}"));
        Write write = Write.update(fixture.form(), Fixtures.document(relabelled), Fixtures.document(fixture.object()));
        Policy policy = Forms.CATALOG.policy(fixture.settings());
        List<String> storedFaults = policy.validate(Write.audit(fixture.form(), write.stored())).denials().stream()
                .filter(denial -> policy.ruleOf(denial).scope().covers(Write.Operation.UPDATE))
                .map(denial -> denial.rule() + " STORED warn")
                .toList();
        assertThat(policy.validate(write).findings())
                .map(finding -> finding.rule() + " " + finding.standing() + " " + finding.action())
                .isEqualTo(storedFaults);
    }

    @Test
    void anIllTypedValueGetsNoOtherFinding() {
        String illTyped =
                "spec: {size: x, version: 3.5, repository: 1, clientPort: x, secure: {tls: {autoTLSCert: {autoGenerateClientCert: x, autoGeneratePeerCert: x}}},"
                        + " template: {env: [{name: 1}], persistentVolumeClaimSpec: {accessModes: x, resources: 1}}}";
        assertThat(Fixtures.POLICY
                        .validate(Write.create(KstoneForm.FORM, Fixtures.document(Fixtures.cluster(illTyped))))
                        .findings())
                .hasSize(9)
                .allMatch(finding -> finding.rule().equals("field-type"));
    }

    private static Stream<String> own(List<Finding> findings, RuleFixture fixture) {
        return findings.stream()
                .filter(finding -> finding.rule().equals(fixture.rule()))
                .map(Finding::toString);
    }

    @ParameterizedTest
    @MethodSource("ids")
    void ruleHasAPassingAndAFailingFixture(String id) {
        assertThat(RuleFixture.of(id).map(RuleFixture::passes)).contains(true, false);
    }

    @Test
    void everyRuleThatCoversTheOperatorHasFixturesForIt() {
        assertThat(RuleFixture.all()
                        .filter(fixture -> fixture.form() == EtcdOperatorForm.FORM && !fixture.passes())
                        .map(RuleFixture::rule))
                .hasSameElementsAs(Fixtures.rulesOf(EtcdOperatorForm.FORM).stream()
                        .map(Rule::id)
                        // The operator has no field for resources.
                        .filter(id -> !List.of("memory-small", "memory-unlimited", "resources-unusable")
                                .contains(id))
                        .toList());
    }

    @Test
    void everyRuleThatCoversWorkloadsHasAFailingFixtureForThem() {
        assertThat(RuleFixture.all()
                        .filter(fixture -> fixture.form() instanceof WorkloadForm && !fixture.passes())
                        .map(RuleFixture::rule))
                .hasSameElementsAs(Fixtures.rulesOf(WorkloadForm.POD).stream()
                        .map(Rule::id)
                        .toList());
    }

    @Test
    void aRuleMeansTheSameInEveryForm() {
        Map<String, Rule> listed = Fixtures.POLICY.rules().stream().collect(toMap(Rule::id, rule -> rule));
        assertThat(Forms.ALL.stream().flatMap(form -> Fixtures.rulesOf(form).stream()))
                .hasSizeGreaterThan(listed.size())
                .allSatisfy(
                        rule -> assertThat(rule.withCheck(listed.get(rule.id()).check()))
                                .isEqualTo(listed.get(rule.id())));
    }

    @Test
    void theOrderNamesOnlyRulesThatExist() {
        assertThat(Forms.CATALOG.order()).isNotEmpty().doesNotHaveDuplicates().isSubsetOf(ids());
    }

    @Test
    void everyFixtureFileBelongsToAListedRule() {
        assertThat(RuleFixture.FOLDER.toFile().list())
                .containsExactlyInAnyOrderElementsOf(Fixtures.rulesOf(KstoneForm.FORM).stream()
                        .map(rule -> rule.id() + ".yaml")
                        .toList());
    }
}
