package io.etcdadmission.policy.rules.etcd;

import static io.etcdadmission.policy.Check.onPlan;
import static io.etcdadmission.policy.Scope.CHANGE;
import static io.etcdadmission.policy.Scope.CREATION;
import static io.etcdadmission.policy.Scope.STATE;
import static io.etcdadmission.policy.Severity.ADVISORY;
import static io.etcdadmission.policy.Severity.HARMFUL;

import io.etcdadmission.etcd.Advice;
import io.etcdadmission.etcd.Change;
import io.etcdadmission.etcd.Origin;
import io.etcdadmission.etcd.plan.DataVolume;
import io.etcdadmission.etcd.plan.Image;
import io.etcdadmission.etcd.plan.Members;
import io.etcdadmission.etcd.plan.Plan;
import io.etcdadmission.etcd.plan.Rollout;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.PlanPart;
import io.etcdadmission.policy.PlannedWrite;
import io.etcdadmission.policy.Rule;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Rules on whether the data survives the loss of a member or of its pod. */
public final class DurabilityRules {
    public static final Rule FAULT_TOLERANCE =
            new Rule("fault-tolerance", ADVISORY, STATE, onPlan(DurabilityRules::faultTolerance, PlanPart.MEMBERS));

    public static final Rule STORAGE_MISSING =
            new Rule("storage-missing", ADVISORY, CREATION, onPlan(DurabilityRules::storageMissing, PlanPart.VOLUME));

    public static final Rule EPHEMERAL_RESTART = new Rule(
            "ephemeral-restart",
            HARMFUL,
            CHANGE,
            onPlan(DurabilityRules::ephemeralRestart, PlanPart.ROLLOUT, PlanPart.MEMBERS, PlanPart.IMAGE));

    public static final String USE_ODD_VOTERS = "use 3, 5 or 7 voters";

    private DurabilityRules() {}

    /** The advice to use 3, 5 or 7 members. It guesses at the next of those, so that a cluster shrinks only from above 7. */
    public static Advice toResize(Origin field, long size, String sentence) {
        return Advice.guess(sentence, new Change.FieldValue(field, size <= 3 ? 3 : size <= 5 ? 5 : 7));
    }

    private static void faultTolerance(PlannedWrite write, Consumer<Fault> report) {
        Members members = write.plan().members();
        int size = members.count();
        int voters = members.voters();
        if (voters < 1 || size > members.most() || (voters > 1 && voters % 2 == 1)) {
            return;
        }
        int survived = (voters - 1) / 2;
        String failures = survived == 0 ? "no failure" : survived + (survived == 1 ? " failure" : " failures");
        String problem = voters == 1
                ? "1 voter survives no failure"
                : voters + " voters survive " + failures + ", the same as " + (voters - 1);
        report.accept(Fault.advised(
                members.field(),
                problem,
                () -> toResize(members.field(), size, USE_ODD_VOTERS)
                        .replacedBy(adviceOnSize(write.plan(), USE_ODD_VOTERS)),
                List.of(size, voters)));
    }

    /** The usual advice to grow, unless a setting works with one member only. */
    private static String adviceOnSize(Plan plan, String usually) {
        return plan.members().count() > 1
                ? usually
                : WhatIf.obstacleToGrowth(plan)
                        .map(DurabilityRules::adviceToStayAlone)
                        .orElse(usually);
    }

    public static String adviceToStayAlone(Origin obstacle) {
        return "stay at size 1 for as long as " + obstacle + " rules out a second member";
    }

    /** The advice for something that cannot change once the cluster exists. */
    public static String inNewCluster(String reason, String fix) {
        return reason + ", so restore a snapshot into a new cluster, and in its spec " + fix;
    }

    private static void storageMissing(PlannedWrite write, Consumer<Fault> report) {
        DataVolume volume = write.plan().volume();
        if (volume.isAbsent()) {
            report.accept(new Fault(
                    volume.field(),
                    "there is no volume, so a member's data is lost with its pod",
                    write.isOfStored()
                            ? inNewCluster("a volume cannot be added later", "add one")
                            : "add one now, as it cannot be added later"));
        }
    }

    private static void ephemeralRestart(PlannedWrite write, Consumer<Fault> report) {
        Rollout rollout = write.plan().rollout();
        boolean arrives = rollout.settings() == Rollout.When.AT_ONCE
                || (rollout.settings() == Rollout.When.ON_RESIZE && write.resizes());
        if (!arrives
                || !write.stored().volume().isAbsent()
                || (!write.hasRun() && StartFailures.hasAny(write.resend()))) {
            return;
        }
        Set<Origin> changed =
                new LinkedHashSet<>(rollout.changesSince(write.stored().rollout()));
        Image image = write.plan().image();
        // A version that was stored earlier may have been waiting for this resize.
        if (rollout.image() == Rollout.When.ON_RESIZE
                && image.release()
                        .filter(wanted -> !wanted.isPreRelease()
                                && !write.runningRelease().orElse(wanted).equals(wanted))
                        .isPresent()) {
            changed.add(image.versionField());
        }
        changed.forEach(field -> report.accept(restartLosesData(field, "keep the value that the pods run with")));
    }

    public static Fault restartLosesData(Origin field, String keep) {
        return new Fault(
                field,
                "this change recreates the pods, and without a volume each member loses its data",
                keep + ", or create a cluster with a volume and move the data there");
    }
}
