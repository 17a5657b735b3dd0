package io.etcdadmission.policy.rules;

import static io.etcdadmission.Fixtures.document;
import static io.etcdadmission.Fixtures.yaml;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.Fixtures;
import io.etcdadmission.RuleFixture;
import io.etcdadmission.etcd.Advice;
import io.etcdadmission.forms.Forms;
import io.etcdadmission.forms.kstone.KstoneFields;
import io.etcdadmission.forms.kstone.KstoneForm;
import io.etcdadmission.forms.kubeadm.KubeadmForm;
import io.etcdadmission.policy.Action;
import io.etcdadmission.policy.Finding;
import io.etcdadmission.policy.Policy;
import io.etcdadmission.policy.Standing;
import io.etcdadmission.policy.Verdict;
import io.etcdadmission.policy.Write;
import io.etcdadmission.policy.rules.LiteralReader.Outcome;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Following any finding's advice word for word earns no denial that was not there before. */
class AdviceTest {
    /** The reader cannot edit kubeadm's lists of names and values. */
    static Stream<RuleFixture> all() {
        return RuleFixture.all().filter(fixture -> !(fixture.form() instanceof KubeadmForm));
    }

    static Stream<RuleFixture> writes() {
        return all().filter(fixture -> fixture.missing() == null && !fixture.deletes());
    }

    @ParameterizedTest
    @MethodSource("writes")
    void inTheWebhook(RuleFixture fixture) {
        Policy policy = Forms.CATALOG.policy(fixture.settings());
        Function<ObjectNode, Verdict> send =
                object -> policy.preview(fixture.stored() == null ? create(object) : update(object, fixture.stored()));
        Verdict before = send.apply(fixture.object());
        for (Finding finding : before.findings()) {
            for (Outcome outcome : LiteralReader.follow(finding, fixture.object(), fixture.stored())) {
                if (outcome.isNewCluster()) {
                    assertNothingNewOnCreate(policy, finding, fixture.object(), outcome);
                } else {
                    assertNothingNew(finding, outcome, before, send.apply(outcome.object()));
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource("all")
    void inAnAudit(RuleFixture fixture) {
        Policy policy = Forms.CATALOG.policy(fixture.settings());
        for (ObjectNode stored : waysToStore(fixture.object())) {
            Verdict audit = policy.validate(audit(stored));
            for (Finding finding : audit.findings()) {
                for (Outcome outcome : LiteralReader.follow(finding, stored, stored)) {
                    if (outcome.isNewCluster()) {
                        assertNothingNewOnCreate(policy, finding, stored, outcome);
                    } else {
                        assertNothingNew(finding, outcome, audit, policy.preview(update(outcome.object(), stored)));
                        assertNothingNew(finding, outcome, audit, policy.validate(audit(outcome.object())));
                    }
                }
            }
        }
    }

    @Test
    void adviceThatTheWebhookWouldDenyIsCaught() {
        ObjectNode stored = Fixtures.cluster("spec: {template: {persistentVolumeClaimSpec: null}}");
        Finding careless = new Finding(
                "storage-missing",
                Action.WARN,
                KstoneFields.CLAIM,
                "there is none",
                Advice.of("add one"),
                Standing.NEW,
                "");
        Outcome outcome = LiteralReader.follow(careless, stored, stored).get(0);
        Verdict after = Fixtures.POLICY.preview(update(outcome.object(), stored));
        assertThatThrownBy(() -> assertNothingNew(careless, outcome, Verdict.NONE, after))
                .hasMessageContaining("storage-immutable");
    }

    /** Running or not, and with its claim or without. */
    private static List<ObjectNode> waysToStore(ObjectNode object) {
        if (Fixtures.formOf(object).isShared()) {
            return List.of(object);
        }
        String version = Fixtures.formOf(object)
                .plan(document(object))
                .image()
                .release()
                .map(release -> "3." + release.minor() + "." + release.patch())
                .orElse("3.5.33");
        ObjectNode running = Fixtures.running(object, version);
        return List.of(
                object,
                running,
                Fixtures.merged(
                        running,
                        yaml(
                                Fixtures.formOf(object) == KstoneForm.FORM
                                        ? "spec: {template: {persistentVolumeClaimSpec: null}}"
                                        : "spec: {storageSpec: null}")));
    }

    private static void assertNothingNewOnCreate(Policy policy, Finding followed, ObjectNode object, Outcome outcome) {
        assertNothingNew(followed, outcome, policy.validate(create(object)), policy.validate(create(outcome.object())));
    }

    private static void assertNothingNew(Finding followed, Outcome outcome, Verdict before, Verdict after) {
        // A stored fault that is tolerated for now counts as known.
        Set<List<Object>> known =
                before.findings().stream().map(AdviceTest::place).collect(toSet());
        assertThat(after.denials())
                .as(() -> "after " + followed + " gave " + outcome.object().get("spec"))
                .allMatch(denial -> known.contains(place(denial)) || wasOutOfSight(denial, followed));
    }

    /** Nothing reads what stands under a misspelt name, so a fault in there shows only once the name is right. */
    private static boolean wasOutOfSight(Finding denial, Finding followed) {
        return followed.rule().equals("field-unknown")
                && denial.field().tokens().contains(followed.fix().replace("write ", ""));
    }

    private static List<Object> place(Finding finding) {
        return List.of(finding.rule(), finding.field().withoutIndexes());
    }

    private static Write create(ObjectNode object) {
        return Write.create(Fixtures.formOf(object), document(object));
    }

    private static Write update(ObjectNode object, ObjectNode stored) {
        return Write.update(Fixtures.formOf(object), document(object), document(stored));
    }

    private static Write audit(ObjectNode stored) {
        return Write.audit(Fixtures.formOf(stored), document(stored));
    }
}
