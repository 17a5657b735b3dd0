package io.etcdadmission.forms.workload;

import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Fields;
import io.etcdadmission.etcd.InitialCluster;
import io.etcdadmission.forms.shared.ClusterRules;
import io.etcdadmission.policy.RuleSet;
import io.etcdadmission.policy.rules.GuardRules;
import io.etcdadmission.policy.rules.PerFormRules;
import io.etcdadmission.policy.rules.ReferenceRules;
import io.etcdadmission.policy.rules.SharedRules;
import io.etcdadmission.policy.rules.etcd.DataDirRules;
import io.etcdadmission.policy.rules.etcd.DurabilityRules;
import io.etcdadmission.policy.rules.etcd.OverrideRules;
import io.etcdadmission.policy.rules.etcd.PeerRules;
import io.etcdadmission.policy.rules.etcd.ProbeRules;
import java.util.List;
import java.util.stream.Stream;

/** A workload's own rules, and its checks or advice for shared ones. */
final class WorkloadRules {
    private WorkloadRules() {}

    static void configure(RuleSet rules, WorkloadForm form) {
        rules.remove(SharedRules.FOR_OPERATORS);
        Stream.of(MembershipRules.ALL, StartRules.ALL, UpdateRules.ALL).forEach(rules::addAll);
        rules.add(
                PerFormRules.VERSION_TAG.withCheck(ContainerWrite.onFirstStart(StartRules::versionTag)),
                ClusterRules.MEMBERS_DISAGREE,
                GuardRules.QUORUM_AT_STAKE,
                GuardRules.DATA_AT_STAKE,
                GuardRules.GUARD_LIMITED,
                FormingRules.CLUSTER_CANNOT_FORM,
                BudgetRules.DISRUPTION_BUDGET,
                DataRisks.DATA_AT_RISK,
                PeerRules.PEERS_CHANGE,
                ProbeRules.PROBE_FAILS,
                ProbeRules.PROBE_NEEDS_QUORUM,
                DataDirRules.FLAG_DATA_DIR.withCheck(ContainerWrite.onEach(DataRules::dataDir)),
                DurabilityRules.STORAGE_MISSING.withCheck(ContainerWrite.onFirstStart(DataRules::storageMissing)),
                DurabilityRules.EPHEMERAL_RESTART.withCheck(ContainerWrite.onFirstStart(DataRules::ephemeralRestart)),
                DurabilityRules.FAULT_TOLERANCE.advising(
                        (write, fault) -> write.planned().isOfStored()
                                ? "to get to 3, 5 or 7, " + MembershipRules.ADD_EACH
                                : "run 3, 5 or 7 members, and list each in " + InitialCluster.FLAG),
                ReferenceRules.storageClassMissing(document -> storageClassesOf(form.workload(document))));
        if (form.equals(WorkloadForm.DAEMON_SET)) {
            rules.add(OverrideRules.FLAG_LISTENER.alsoFinding(OverrideRules.ON_EVERY_NODE));
        }
        if (form.equals(WorkloadForm.POD)) {
            // A Pod's variables may take their values from its own labels and annotations.
            rules.replaceAll(rule -> rule.withCheck(rule.check().alsoReading(Fields.LABELS, Fields.ANNOTATIONS)));
        }
    }

    private static List<FieldPath> storageClassesOf(Workload workload) {
        return workload.containers().values().stream()
                .flatMap(container -> container.data().claimSpec().stream())
                .map(claim -> claim.field("storageClassName"))
                .distinct()
                .toList();
    }
}
