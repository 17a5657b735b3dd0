package io.etcdadmission.forms.kstone;

import static io.etcdadmission.policy.Check.onFields;

import io.etcdadmission.document.Fields;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.RuleSet;
import io.etcdadmission.policy.Write;
import io.etcdadmission.policy.rules.ProtectionRules;
import io.etcdadmission.policy.rules.ReferenceRules;
import io.etcdadmission.policy.rules.SharedRules;
import io.etcdadmission.policy.rules.TypeRules;
import io.etcdadmission.policy.rules.etcd.DurabilityRules;
import io.etcdadmission.policy.rules.etcd.UpgradeRules;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** kstone's own rules, and its checks or advice for shared ones. */
final class KstoneRules {
    private KstoneRules() {}

    static void configure(RuleSet rules) {
        rules.remove(SharedRules.FOR_OWN_COMMANDS);
        Stream.of(
                        ControlRules.ALL,
                        IgnoredRules.ALL,
                        LearnerRules.ALL,
                        MemberRules.ALL,
                        NameRules.ALL,
                        PodRules.ALL,
                        RestartRules.ALL,
                        SecretRules.ALL,
                        ServiceRules.ALL,
                        StorageRules.ALL,
                        TlsChangeRules.ALL,
                        TlsRules.ALL,
                        VersionRules.ALL)
                .forEach(rules::addAll);

        rules.add(
                UpgradeRules.VERSION_DOWNGRADE.withCheck(
                        onFields(VersionRules::versionDowngrade, KstoneFields.VERSION)),
                DurabilityRules.EPHEMERAL_RESTART.withCheck(
                        onFields(RestartRules::ephemeralRestart, Fields.SPEC, KstoneFields.CLUSTER_DOMAIN)),
                ProtectionRules.withPodLabels(KstoneFields.POD_LABELS),
                ReferenceRules.storageClassMissing(document -> List.of(KstoneFields.STORAGE_CLASS)),
                TypeRules.FIELD_TYPE.advising(KstoneRules::adviceOnType),
                DurabilityRules.FAULT_TOLERANCE.advising(
                        (write, fault) -> MemberRules.adviceOnSize(write, DurabilityRules.USE_ODD_VOTERS)),
                DurabilityRules.STORAGE_MISSING.advising((write, fault) ->
                        StoredAdvice.toSet(fault.fix().get(), write.object(), KstoneFields.CLAIM, Map.of())));
        rules.replaceAll(StoredAdvice::addedTo);
    }

    private static String adviceOnType(Write write, Fault fault) {
        boolean isEntry = !fault.field().equals(fault.field().withoutIndexes());
        if (isEntry && fault.field().isWithin(KstoneFields.EXTRA_ARGS)) {
            return "write each flag as one entry, name=value";
        }
        if (isEntry
                && fault.field().isWithin(KstoneFields.LEARNERS)
                && LearnerRules.votes(write.object().written(fault.field()).asText(), write)) {
            return "take it out of the list, as that member already votes";
        }
        return fault.fix().get();
    }
}
