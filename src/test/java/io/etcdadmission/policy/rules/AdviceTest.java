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
import io.etcdadmission.etcd.Change;
import io.etcdadmission.forms.Forms;
import io.etcdadmission.forms.kstone.KstoneFields;
import io.etcdadmission.forms.kstone.KstoneForm;
import io.etcdadmission.policy.Action;
import io.etcdadmission.policy.Finding;
import io.etcdadmission.policy.Policy;
import io.etcdadmission.policy.Standing;
import io.etcdadmission.policy.Verdict;
import io.etcdadmission.policy.Write;
import io.etcdadmission.repair.Patch;
import io.etcdadmission.repair.Spellings;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

/** Making the changes that a finding advises earns no denial that was not there before. */
class AdviceTest {
    @Test
    void inTheWebhook() {
        long followed = RuleFixture.all()
                .filter(fixture -> fixture.missing() == null && !fixture.deletes())
                .mapToLong(fixture -> {
                    Policy policy = Forms.CATALOG.policy(fixture.settings());
                    Function<ObjectNode, Verdict> send = object -> policy.preview(
                            fixture.stored() == null ? create(object) : update(object, fixture.stored()));
                    return follow(send.apply(fixture.object()), fixture.object(), send);
                })
                .sum();
        assertThat(followed).isGreaterThan(200);
    }

    @Test
    void inAnAudit() {
        long followed = 0;
        for (RuleFixture fixture : RuleFixture.all().toList()) {
            Policy policy = Forms.CATALOG.policy(fixture.settings());
            for (ObjectNode stored : waysToStore(fixture.object())) {
                Verdict audit = policy.validate(audit(stored));
                followed += follow(audit, stored, changed -> policy.preview(update(changed, stored)));
                followed += follow(audit, stored, changed -> policy.validate(audit(changed)));
            }
        }
        assertThat(followed).isGreaterThan(900);
    }

    @Test
    void adviceThatTheWebhookWouldDenyIsCaught() {
        ObjectNode stored = Fixtures.cluster("{}");
        Advice advice = Advice.guess("remove it", new Change.FieldRemoval(KstoneFields.CLAIM));
        Finding careless =
                new Finding("a-rule", Action.WARN, KstoneFields.CLAIM, "it is there", advice, Standing.NEW, "");
        assertThatThrownBy(() -> follow(
                        new Verdict(List.of(careless), List.of()),
                        stored,
                        changed -> Fixtures.POLICY.preview(update(changed, stored))))
                .hasMessageContaining("storage-immutable");
    }

    /** Follows the advice of each finding by itself, and returns how many had changes to make. */
    private static long follow(Verdict before, ObjectNode object, Function<ObjectNode, Verdict> send) {
        // A stored fault that is tolerated for now counts as known.
        Set<List<Object>> known =
                before.findings().stream().map(AdviceTest::place).collect(toSet());
        long followed = 0;
        for (Finding finding : before.findings()) {
            ObjectNode changed = changedAsAdvised(finding, object);
            if (!changed.equals(object)) {
                followed++;
                Predicate<Finding> isNew = denial -> !known.contains(place(denial)) && !wasOutOfSight(denial, finding);
                // One mistake can hide a second, which --fix then mends too.
                ObjectNode mended = send.apply(changed).denials().stream()
                        .filter(isNew)
                        .findFirst()
                        .map(second -> changedAsAdvised(second, changed))
                        .orElse(changed);
                assertThat(send.apply(mended).denials()).as("after " + finding).noneMatch(isNew);
            }
        }
        return followed;
    }

    private static ObjectNode changedAsAdvised(Finding finding, ObjectNode object) {
        return Patch.of(finding.advice().changes(), object, Spellings.UNKNOWN)
                .map(patch -> patch.appliedTo(object))
                .orElse(object);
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

    /** Nothing reads what stands under a misspelt name, so a fault in there shows only once the name is right. */
    private static boolean wasOutOfSight(Finding denial, Finding followed) {
        return followed.advice().changes().stream()
                .anyMatch(change -> change instanceof Change.FieldName renamed
                        && denial.field().tokens().contains(renamed.name()));
    }
}
