package io.etcdadmission.policy;

import io.etcdadmission.etcd.plan.Plan;
import java.util.function.BiPredicate;
import java.util.function.Function;

/** A part of the plan that a check may read. */
public enum PlanPart {
    MEMBERS(same(Plan::members)),
    IMAGE(same(Plan::image)),
    /** The flags and variables. It includes the image and its rollout, which decide the release that reads them. */
    SETTINGS((one, other) -> one.invocation().isSameInAll(other.invocation())
            && one.image().equals(other.image())
            && one.rollout().image() == other.rollout().image()),
    VOLUME(same(Plan::volume)),
    LIMITS(same(Plan::limits)),
    SPREAD(same(Plan::spread)),
    FILES(same(Plan::files)),
    ROLLOUT(same(Plan::rollout)),
    PROBES(same(Plan::probes));

    @SuppressWarnings("ImmutableEnumChecker") // it has no state
    private final BiPredicate<Plan, Plan> isSame;

    PlanPart(BiPredicate<Plan, Plan> isSame) {
        this.isSame = isSame;
    }

    private static BiPredicate<Plan, Plan> same(Function<Plan, ?> part) {
        return (one, other) -> part.apply(one).equals(part.apply(other));
    }

    boolean isUnchangedBy(PlannedWrite write) {
        return isSame.test(write.plan(), write.stored());
    }
}
