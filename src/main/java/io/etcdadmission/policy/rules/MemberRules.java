package io.etcdadmission.policy.rules;

import static io.etcdadmission.cluster.Fields.SIZE;
import static java.util.stream.Collectors.joining;

import io.etcdadmission.cluster.FieldPath;
import io.etcdadmission.cluster.Fields;
import io.etcdadmission.cluster.Spec;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Scope;
import io.etcdadmission.policy.Severity;
import io.etcdadmission.policy.Write;
import io.etcdadmission.text.UserText;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;

final class MemberRules {
    static final Rule SIZE_RANGE = new Rule(
            "size-range",
            Severity.CORE,
            Scope.SIZE,
            "A size outside 1 to 7. An absent size counts as 0.",
            MemberRules::sizeRange);

    static final Rule FAULT_TOLERANCE = new Rule(
            "fault-tolerance",
            Severity.ADVISORY,
            Scope.STATE,
            "One voter, or an even number. Voters are the size less the learners.",
            MemberRules::faultTolerance);

    static final Rule SCALE_DOWN = new Rule(
            "scale-down",
            Severity.ADVISORY,
            Scope.CHANGE,
            "A size that falls. The operator removes the last members and deletes their claims.",
            MemberRules::scaleDown);

    static final Rule SCALE_UP = new Rule(
            "scale-up",
            Severity.ADVISORY,
            Scope.CHANGE,
            "A new voter for a cluster that has one. Writes stop until its pod runs, and for good if it cannot be scheduled.",
            MemberRules::scaleUp);

    private MemberRules() {}

    /** The first field that works with one member only. */
    private static Optional<FieldPath> obstacleToGrowth(Write write) {
        return WhatIf.brokenBy(write.object().with(SIZE, 1), write.object().with(SIZE, 3)).stream()
                .findFirst();
    }

    private static String adviceOnSize(Write write, String usually) {
        Optional<FieldPath> obstacle = write.object().spec().size() <= 1 ? obstacleToGrowth(write) : Optional.empty();
        return obstacle.map(field -> "stay at size 1 for as long as " + field + " rules out a second member")
                .orElse(
                        write.object().spec().learners().isEmpty()
                                ? usually
                                : "empty " + Fields.LEARNERS + " once the learner has caught up, and then " + usually);
    }

    private static void scaleUp(Write write, Consumer<Fault> report) {
        int before = write.stored().spec().size();
        int after = Math.min(write.object().spec().size(), Spec.MAX_SIZE);
        if (after <= before || before < 1 || before > 2) {
            return;
        }
        boolean hasLearner = LearnerRules.pendingLearner(write).isPresent();
        boolean addsOnlyALearner =
                after == before + 1 && write.object().spec().learners().contains("" + before);
        if ((before == 1 || hasLearner) && !addsOnlyALearner) {
            String fix = hasLearner
                    ? "first empty " + Fields.LEARNERS + " at size 2, and grow once the learner is promoted"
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
        Spec spec = write.object().spec();
        if (Constraints.isViolated(spec, SIZE)) {
            String size = write.object().written(SIZE).isNumber() ? "" + spec.size() : "absent counts as 0, which";
            String problem = size + " is outside " + Spec.MIN_SIZE + " to " + Spec.MAX_SIZE;
            report.accept(new Fault(SIZE, problem, () -> adviceOnSize(write, "use 3, 5 or 7"), List.of(spec.size())));
        }
    }

    private static void faultTolerance(Write write, Consumer<Fault> report) {
        Spec spec = write.object().spec();
        int size = spec.size();
        // The operator reads the first entry alone.
        boolean hasLearner = !spec.learners().isEmpty()
                && LearnerRules.isMember(spec.learners().get(0), size);
        int voters = hasLearner ? size - 1 : size;
        if (voters < 1 || size > Spec.MAX_SIZE || (voters > 1 && voters % 2 == 1)) {
            return;
        }
        int survived = (voters - 1) / 2;
        String failures = survived == 0 ? "no failure" : survived + (survived == 1 ? " failure" : " failures");
        String problem = voters == 1
                ? "1 voter survives no failure"
                : voters + " voters survive " + failures + ", the same as " + (voters - 1);
        report.accept(
                new Fault(SIZE, problem, () -> adviceOnSize(write, "use 3, 5 or 7 voters"), List.of(size, voters)));
    }

    private static void scaleDown(Write write, Consumer<Fault> report) {
        int before = write.stored().spec().size();
        int after = write.object().spec().size();
        if (after >= before || after < Spec.MIN_SIZE) {
            return;
        }
        boolean hasClaim = write.stored().spec().hasClaim();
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
