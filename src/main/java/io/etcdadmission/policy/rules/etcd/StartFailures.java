package io.etcdadmission.policy.rules.etcd;

import io.etcdadmission.policy.Check;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.PlannedWrite;
import java.util.List;

/** The faults with which etcd certainly does not run as a member. */
public final class StartFailures {
    private static final List<Check.Finder<PlannedWrite>> CHECKS = List.of(
            RepositoryRules::repositoryFormat,
            SizingRules::resourcesUnusable,
            FlagRules::fatalSyntax,
            FlagRules::unknown,
            FlagRules::values,
            FlagRules::timing,
            FlagRules::envConflict,
            OverrideRules::fatalOverrides,
            FlagRules::everyStart);

    private StartFailures() {}

    public static List<Fault> in(PlannedWrite write) {
        return CHECKS.stream().flatMap(check -> check.faultsIn(write).stream()).toList();
    }

    public static boolean hasAny(PlannedWrite write) {
        return !in(write).isEmpty();
    }
}
