package io.etcdadmission.policy.rules.workload;

import io.etcdadmission.etcd.InitialCluster;
import io.etcdadmission.forms.workload.WorkloadForm;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.rules.etcd.DataDirRules;
import io.etcdadmission.policy.rules.etcd.DurabilityRules;
import java.util.Map;

/** Adds the workload's checks to the rules that it shares with other forms. */
public final class WorkloadChecks {
    private static final Map<String, Rule.Check> OWN = Map.of(
            "version-tag",
            ContainerWrite.onEach(StartRules::versionTag),
            DataDirRules.FLAG_DATA_DIR.id(),
            ContainerWrite.onEach(DataRules::dataDir),
            DurabilityRules.STORAGE_MISSING.id(),
            ContainerWrite.onEach(DataRules::storageMissing),
            DurabilityRules.EPHEMERAL_RESTART.id(),
            ContainerWrite.onEach(DataRules::ephemeralRestart),
            DurabilityRules.FAULT_TOLERANCE.id(),
            DurabilityRules.FAULT_TOLERANCE.advising(
                    (write, fault) -> write.planned().isOfStored()
                            ? "to get to 3, 5 or 7, " + MembershipRules.ADD_EACH
                            : "run 3, 5 or 7 members, and list each in " + InitialCluster.FLAG));

    private WorkloadChecks() {}

    public static Rule addedTo(Rule rule) {
        Rule.Check own = OWN.get(rule.id());
        return own == null ? rule : rule.withCheckFor(WorkloadForm.STATEFUL_SET, own);
    }
}
