package io.etcdadmission.policy.rules;

import static io.etcdadmission.cluster.Fields.SIZE;
import static java.util.stream.Collectors.joining;

import io.etcdadmission.cluster.Fields;
import io.etcdadmission.cluster.Spec;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Scope;
import io.etcdadmission.policy.Severity;
import io.etcdadmission.policy.Write;
import io.etcdadmission.text.UserText;
import java.util.List;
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

    private MemberRules() {}

    private static void sizeRange(Write write, Consumer<Fault> report) {
        Spec spec = write.object().spec();
        if (Constraints.isViolated(spec, SIZE)) {
            String size = write.object().written(SIZE).isNumber() ? "" + spec.size() : "absent counts as 0, which";
            String problem = size + " is outside " + Spec.MIN_SIZE + " to " + Spec.MAX_SIZE;
            report.accept(new Fault(SIZE, problem, "use 3, 5 or 7", List.of(spec.size())));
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
        report.accept(new Fault(SIZE, problem, "use 3, 5 or 7 voters", List.of(size, voters)));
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
