package io.etcdadmission.policy.rules.etcd;

import static java.util.stream.Collectors.joining;

import io.etcdadmission.etcd.Origin;
import io.etcdadmission.etcd.plan.Plan;
import io.etcdadmission.policy.Check;
import io.etcdadmission.policy.PlannedWrite;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Tries a piece of advice on the plan, to find the settings that it would make invalid. */
public final class WhatIf {
    // The checks whose verdict on one setting depends on the size, the release, TLS or the volume.
    private static final List<Check.Finder<PlannedWrite>> DEPENDENT = List.of(
            FlagRules::syntax,
            FlagRules::unknown,
            FlagRules::values,
            FlagRules::envConflict,
            ServingRules::cannotServe,
            OverrideRules::reserved,
            OverrideRules::listener,
            OverrideRules::forceNewCluster,
            DataDirRules::dataDir);

    private static final int MAX_NAMED = 5;

    private WhatIf() {}

    /** The first setting that works with one member only. */
    public static Optional<Origin> obstacleToGrowth(Plan plan) {
        return brokenBy(plan.withSize(1), plan.withSize(3)).stream().findFirst();
    }

    /** The advice to go from one plan to another, with the settings that have to change along with it. */
    public static String advise(String advice, Plan before, Plan after) {
        List<Origin> broken = brokenBy(before, after);
        return broken.isEmpty()
                ? advice
                : advice + ", and change "
                        + broken.stream().limit(MAX_NAMED).map(Origin::toString).collect(joining(" and "))
                        + (broken.size() > MAX_NAMED ? " and others" : "") + ", which would then be refused";
    }

    /** The fields that are denied in a new cluster after the change, and not before it. */
    private static List<Origin> brokenBy(Plan before, Plan after) {
        if (!before.invocation().isCustomised()) {
            return List.of();
        }
        Set<Origin> broken = new LinkedHashSet<>();
        for (Check.Finder<PlannedWrite> check : DEPENDENT) {
            Set<Origin> fields = new LinkedHashSet<>();
            check.findFaults(PlannedWrite.creating(after), fault -> fields.add(fault.field()));
            if (!fields.isEmpty()) {
                check.findFaults(PlannedWrite.creating(before), fault -> fields.remove(fault.field()));
            }
            broken.addAll(fields);
        }
        return List.copyOf(broken);
    }
}
