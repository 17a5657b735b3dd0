package io.etcdadmission.policy.rules.kstone;

import io.etcdadmission.cluster.Fields;
import io.etcdadmission.forms.kstone.KstoneForm;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Write;
import io.etcdadmission.policy.rules.document.ProtectionRules;
import io.etcdadmission.policy.rules.document.TypeRules;
import io.etcdadmission.policy.rules.etcd.DurabilityRules;
import io.etcdadmission.policy.rules.etcd.UpgradeRules;
import java.util.Map;

/** Adapts the rules that several forms share to kstone, by replacing their check or their advice where needed. */
public final class KstoneChecks {
    private static final Map<String, Rule.Check> OWN = Map.of(
            UpgradeRules.VERSION_DOWNGRADE.id(), VersionRules::versionDowngrade,
            DurabilityRules.EPHEMERAL_RESTART.id(), RestartRules::ephemeralRestart,
            ProtectionRules.PROTECTED_LABEL.id(), ProtectionRules.withPodLabels(Fields.POD_LABELS),
            TypeRules.FIELD_TYPE.id(), TypeRules.FIELD_TYPE.advising(KstoneChecks::adviceOnType),
            DurabilityRules.FAULT_TOLERANCE.id(),
                    DurabilityRules.FAULT_TOLERANCE.advising(
                            (write, fault) -> MemberRules.adviceOnSize(write, DurabilityRules.USE_ODD_VOTERS)),
            DurabilityRules.STORAGE_MISSING.id(),
                    DurabilityRules.STORAGE_MISSING.advising((write, fault) ->
                            StoredAdvice.toSet(fault.fix().get(), write.object(), Fields.CLAIM, Map.of())));

    private KstoneChecks() {}

    public static Rule addedTo(Rule rule) {
        Rule.Check own = OWN.get(rule.id());
        return StoredAdvice.addedTo(own == null ? rule : rule.withCheckFor(KstoneForm.FORM, own));
    }

    private static String adviceOnType(Write write, Fault fault) {
        boolean isEntry = !fault.field().equals(fault.field().withoutIndexes());
        if (isEntry && fault.field().isWithin(Fields.EXTRA_ARGS)) {
            return "write each flag as one entry, name=value";
        }
        if (isEntry
                && fault.field().isWithin(Fields.LEARNERS)
                && LearnerRules.votes(write.object().written(fault.field()).asText(), write)) {
            return "take it out of the list, as that member already votes";
        }
        return fault.fix().get();
    }
}
