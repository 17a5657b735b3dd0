package io.etcdadmission.forms.kstone;

import static io.etcdadmission.forms.kstone.KstoneFields.SIZE;
import static io.etcdadmission.policy.Check.onFields;
import static io.etcdadmission.policy.Scope.CHANGE;
import static io.etcdadmission.policy.Severity.ADVISORY;
import static java.util.stream.Collectors.joining;

import io.etcdadmission.document.Fields;
import io.etcdadmission.etcd.Origin;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Write;
import io.etcdadmission.policy.rules.PerFormRules;
import io.etcdadmission.policy.rules.etcd.DurabilityRules;
import io.etcdadmission.policy.rules.etcd.WhatIf;
import io.etcdadmission.text.UserText;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;

final class MemberRules {
    static final List<Rule> ALL = List.of(
            PerFormRules.SIZE_RANGE.withCheck(onFields(MemberRules::sizeRange, SIZE)),
            PerFormRules.SCALE_DOWN.withCheck(onFields(MemberRules::scaleDown, SIZE)),
            new Rule("scale-up", ADVISORY, CHANGE, onFields(MemberRules::scaleUp, SIZE, KstoneFields.LEARNERS)));

    private static final String USE_ODD_SIZE = "use 3, 5 or 7";

    private MemberRules() {}

    /** The first field that works with one member only. */
    private static Optional<Origin> obstacleToGrowth(Write write) {
        return write.object().text(StorageRules.VOLUME_NAME).isEmpty()
                ? WhatIf.obstacleToGrowth(write.planned().plan())
                : Optional.of(StorageRules.VOLUME_NAME);
    }

    static String adviceOnSize(Write write, String usually) {
        Optional<Origin> obstacle = Spec.of(write.object()).size() <= 1 ? obstacleToGrowth(write) : Optional.empty();
        return obstacle.map(DurabilityRules::adviceToStayAlone)
                .orElse(
                        Spec.of(write.object()).learners().isEmpty()
                                ? usually
                                : "empty " + KstoneFields.LEARNERS + " once the learner has caught up, and then "
                                        + usually);
    }

    private static void scaleUp(Write write, Consumer<Fault> report) {
        int before = Spec.of(write.stored()).size();
        int after = Math.min(Spec.of(write.object()).size(), Spec.MAX_SIZE);
        if (after <= before || before < 1 || before > 2) {
            return;
        }
        boolean hasLearner = LearnerRules.pendingLearner(write).isPresent();
        boolean addsOnlyALearner =
                after == before + 1 && Spec.of(write.object()).learners().contains("" + before);
        if ((before == 1 || hasLearner) && !addsOnlyALearner) {
            String fix = hasLearner
                    ? "first empty " + KstoneFields.LEARNERS + " at size 2, and grow once the learner is promoted"
                    : LearnerRules.whyNoLearners(write).isEmpty()
                                    && obstacleToGrowth(write).isEmpty()
                            ? "first go to size 2 with learners: [\"1\"], empty that list once the learner has caught up, and grow once it is promoted"
                            : "take a snapshot first, and see that the new pod can be scheduled";
            report.accept(new Fault(
                    SIZE,
                    "the operator adds the second voter before its pod exists, so writes stop until that pod runs, and for good if it cannot",
                    fix));
        }
    }

    private static void sizeRange(Write write, Consumer<Fault> report) {
        Spec spec = Spec.of(write.object());
        if (spec.size() < Spec.MIN_SIZE || spec.size() > Spec.MAX_SIZE) {
            String size = write.object().written(SIZE).isNumber() ? "" + spec.size() : "absent counts as 0, which";
            String problem = size + " is outside " + Spec.MIN_SIZE + " to " + Spec.MAX_SIZE;
            report.accept(Fault.advised(
                    SIZE,
                    problem,
                    () -> DurabilityRules.toResize(SIZE, spec.size(), USE_ODD_SIZE)
                            .replacedBy(adviceOnSize(write, USE_ODD_SIZE)),
                    List.of(spec.size())));
        }
    }

    private static void scaleDown(Write write, Consumer<Fault> report) {
        int before = Spec.of(write.stored()).size();
        int after = Spec.of(write.object()).size();
        if (after >= before || after < Spec.MIN_SIZE) {
            return;
        }
        boolean hasClaim = Spec.of(write.stored()).hasClaim();
        String prefix =
                (hasClaim ? "etcd-data-" : "") + UserText.plain(write.object().text(Fields.NAME)) + "-etcd-";
        String names = before - after < Spec.MAX_SIZE
                ? IntStream.range(after, before)
                        .mapToObj(index -> prefix + index)
                        .collect(joining(", "))
                : prefix + after + " to " + prefix + (before - 1);
        String noun = (hasClaim ? "claim" : "member") + (before - after > 1 ? "s " : " ");
        report.accept(new Fault(
                SIZE,
                "going from " + before + " to " + after + " deletes the " + noun + names,
                "take a snapshot first, and see that the members that stay are healthy"));
    }
}
