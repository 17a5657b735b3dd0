package io.etcdadmission.policy;

import static io.etcdadmission.Fixtures.POLICY;
import static org.assertj.core.api.Assertions.assertThat;

import io.etcdadmission.Fixtures;
import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.forms.Forms;
import io.etcdadmission.forms.kstone.KstoneFields;
import io.etcdadmission.forms.kstone.KstoneForm;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PolicyTest {
    private static final ClusterDocument THREE = cluster("{}");
    private static final ClusterDocument FIVE = cluster("spec: {size: 5}");

    @ParameterizedTest
    @CsvSource({
        "STANDARD, CORE, DENY", "STANDARD, HARMFUL, DENY", "STANDARD, ADVISORY, WARN",
        "COMPATIBLE, CORE, DENY", "COMPATIBLE, HARMFUL, WARN", "COMPATIBLE, ADVISORY, WARN"
    })
    void theProfileDecidesTheAction(Profile profile, Severity severity, Action action) {
        Policy policy = Fixtures.policyOf(profile, faultsEverySize(severity, Scope.STATE));
        assertThat(policy.validate(Write.create(KstoneForm.FORM, THREE)).findings())
                .map(Finding::action)
                .containsExactly(action);
    }

    @Test
    void eachScopeCoversItsOperations() {
        Policy policy = Fixtures.policyOf(
                Profile.STANDARD,
                Arrays.stream(Scope.values())
                        .map(scope -> faultsEverySize(Severity.ADVISORY, scope))
                        .toArray(Rule[]::new));
        assertThat(rules(policy.validate(Write.create(KstoneForm.FORM, FIVE))))
                .containsExactly("TYPES", "SIZE", "STATE", "CREATION");
        assertThat(rules(policy.validate(Write.update(KstoneForm.FORM, FIVE, THREE))))
                .containsExactly("TYPES", "SIZE", "STATE", "CHANGE", "PENDING_CHANGE");
        assertThat(rules(policy.validate(Write.scale(KstoneForm.FORM, FIVE, THREE))))
                .containsExactly("TYPES", "SIZE");
        assertThat(rules(policy.validate(Write.delete(KstoneForm.FORM, FIVE)))).containsExactly("DELETION");
        assertThat(rules(policy.mutate(Write.create(KstoneForm.FORM, FIVE)).verdict()))
                .containsExactly("TYPES");
    }

    @Test
    void aStoredDenialBecomesAWarningAndAStoredWarningIsNotRepeated() {
        Rule harmful = faultsEverySize(Severity.HARMFUL, Scope.STATE);
        Write resend = Write.update(KstoneForm.FORM, THREE, THREE);
        assertThat(Fixtures.policyOf(Profile.STANDARD, harmful).validate(resend).findings())
                .map(Finding::action)
                .containsExactly(Action.WARN);
        assertThat(Fixtures.policyOf(Profile.COMPATIBLE, harmful)
                        .validate(resend)
                        .findings())
                .isEmpty();
    }

    @Test
    void allFindingsComeBackTogether() {
        ClusterDocument object =
                cluster("spec: {size: 9, version: 3.4.0, clientPort: x, learners: [a, b], template: null}");
        assertThat(rules(POLICY.validate(Write.update(KstoneForm.FORM, object, THREE))))
                .containsExactly(
                        "field-type",
                        "size-range",
                        "learner-count",
                        "learner-index",
                        "learner-index",
                        "version-advisory",
                        "version-downgrade",
                        "image-not-rolled-out",
                        "storage-immutable");
    }

    @Test
    void changesAreJudgedBetweenDefaultedObjects() {
        Write write = Write.update(KstoneForm.FORM, cluster("spec: {version: v3.4.0}"), THREE);
        assertThat(rules(POLICY.validate(write)))
                .containsExactly("version-format", "version-downgrade", "image-not-rolled-out");
    }

    @Test
    void aStoredTypeFaultShieldsNothingElse() {
        String fault = "template: {persistentVolumeClaimSpec: {resources: {requests: {storage: 20GB}}%s}}";
        Verdict verdict = POLICY.validate(Write.update(
                KstoneForm.FORM,
                cluster("spec: {size: 9, " + fault.formatted(", storageClassName: ssd") + "}"),
                cluster("spec: {" + fault.formatted("") + "}")));
        assertThat(verdict.denials()).map(Finding::rule).containsExactly("size-range", "storage-immutable");
        assertThat(verdict.warnings()).map(Finding::rule).containsExactly("field-type");
    }

    @Test
    void aLongListOfFindingsIsCutAndSaysSo() {
        Verdict verdict = POLICY.validate(Write.create(KstoneForm.FORM, withNumbersAsArgs(1000)));
        assertThat(verdict.denials())
                .hasSize(26)
                .last()
                .hasToString("spec.template.extraArgs[25]: the list of findings is cut here, with 975 more not shown;"
                        + " fix those above to see them [field-type]");
    }

    @Test
    void aNewFaultIsFoundBehindManyStoredOnes() {
        Verdict verdict =
                POLICY.validate(Write.update(KstoneForm.FORM, withNumbersAsArgs(1001), withNumbersAsArgs(1000)));
        assertThat(verdict.denials())
                .map(finding -> finding.field().toString())
                .containsExactly("spec.template.extraArgs[1000]");
    }

    @Test
    void anIllTypedObjectIsRefusedWithoutEdits() {
        Policy.Mutation mutation =
                POLICY.mutate(Write.create(KstoneForm.FORM, cluster("spec: {size: x, version: null}")));
        assertThat(mutation.verdict().allowed()).isFalse();
        assertThat(mutation.defaulted().edits()).isEmpty();
    }

    @Test
    void membersCountOnlyInAStoredStatus() {
        ClusterDocument running = cluster("status: {members: [{name: orders-etcd-0, role: Leader}]}");
        assertThat(Write.create(KstoneForm.FORM, running).hasRun()).isFalse();
        assertThat(Write.update(KstoneForm.FORM, running, THREE).hasRun()).isFalse();
        assertThat(Write.update(KstoneForm.FORM, THREE, running).hasRun()).isTrue();
        assertThat(Write.audit(KstoneForm.FORM, running).hasRun()).isTrue();
    }

    @Test
    void aReferenceNeedsLookingUpOnlyWhileItsRuleIsOn() {
        ClusterDocument stored = cluster("spec: {template: {persistentVolumeClaimSpec: {storageClassName: ssd}}}");
        Write audit = Write.audit(KstoneForm.FORM, stored);
        Reference ssd = new Reference(KstoneFields.STORAGE_CLASS, Reference.STORAGE_CLASS, "", "ssd", false);
        assertThat(POLICY.referencesOf(audit))
                .hasSize(1)
                .hasEntrySatisfying(ssd, rule -> assertThat(rule.id()).isEqualTo("storage-class-missing"));
        Policy without = Forms.CATALOG.policy(
                Forms.DEFAULT_SETTINGS.withActions(Map.of("storage-class-missing", Action.IGNORE)));
        assertThat(without.referencesOf(audit)).isEmpty();
    }

    @Test
    void anObjectThatIsNotKnownIsNotTakenForAbsent() {
        Write audit = Write.audit(
                KstoneForm.FORM, cluster("spec: {template: {persistentVolumeClaimSpec: {storageClassName: ssd}}}"));
        Function<Lookup, List<String>> given =
                lookup -> rules(POLICY.validate(audit.in(Context.ofCluster(any -> lookup))));
        assertThat(given.apply(Lookup.ABSENT)).containsExactly("storage-class-missing");
        assertThat(given.apply(Lookup.FOUND)).isEmpty();
        assertThat(given.apply(Lookup.UNKNOWN)).isEmpty();
    }

    @Test
    void aWaiverThatNobodyCouldUseSaysWhy() {
        Write write = Write.create(
                KstoneForm.FORM,
                cluster("{metadata: {annotations: {admission.etcd.tkestack.io/waive: size-range}}, spec: {size: 9}}"));
        assertThat(POLICY.validate(write).denials())
                .singleElement()
                .asString()
                .contains("(not waived, as this command ignores waivers)");
        Policy noGroups = Forms.CATALOG.policy(Fixtures.settings(Profile.STANDARD, List.of(), List.of()));
        assertThat(noGroups.validate(write.in(Fixtures.askedBy("system:masters")))
                        .denials())
                .singleElement()
                .asString()
                .contains("(not waived, as the policy allows no waivers)");
    }

    private static ClusterDocument withNumbersAsArgs(int count) {
        return cluster("spec: {template: {extraArgs: [" + "1,".repeat(count) + "]}}");
    }

    private static Rule faultsEverySize(Severity severity, Scope scope) {
        return new Rule(
                scope.name(),
                severity,
                scope,
                Check.onFields(
                        (write, report) -> report.accept(new Fault(
                                KstoneFields.SIZE,
                                "wrong",
                                "fix it",
                                List.of(write.object().written(KstoneFields.SIZE)))),
                        KstoneFields.SIZE));
    }

    private static List<String> rules(Verdict verdict) {
        return verdict.findings().stream().map(Finding::rule).toList();
    }

    private static ClusterDocument cluster(String mergePatch) {
        return Fixtures.document(Fixtures.cluster(mergePatch));
    }
}
