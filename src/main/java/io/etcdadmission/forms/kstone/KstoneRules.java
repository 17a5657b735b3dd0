package io.etcdadmission.forms.kstone;

import io.etcdadmission.document.Fields;
import io.etcdadmission.policy.Check;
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

/** kstone's own rules, and its checks or advice for shared ones. */
final class KstoneRules {
    private KstoneRules() {}

    static void configure(RuleSet rules) {
        rules.remove(SharedRules.FOR_OWN_COMMANDS);
        rules.add(
                NameRules.NAME_FORMAT,
                NameRules.CLUSTER_DOMAIN_FORMAT,
                NameRules.CLUSTER_DOMAIN_IMMUTABLE,
                ControlRules.CONTROL_PAUSED,
                ControlRules.PROVIDER_UNKNOWN,
                MemberRules.SIZE_RANGE,
                MemberRules.SCALE_UP,
                MemberRules.SCALE_DOWN,
                LearnerRules.LEARNER_COUNT,
                LearnerRules.LEARNER_INDEX,
                LearnerRules.LEARNER_IS_VOTER,
                LearnerRules.LEARNER_SEED,
                LearnerRules.LEARNER_SWAP,
                LearnerRules.LEARNER_UNSUPPORTED,
                ServiceRules.CLIENT_PORT_RANGE,
                ServiceRules.CLIENT_PORT_IMMUTABLE,
                ServiceRules.LOAD_BALANCER_PROVIDER,
                ServiceRules.LOAD_BALANCER_PLAINTEXT,
                VersionRules.VERSION_FORMAT,
                VersionRules.VERSION_UNSUPPORTED,
                ImageRules.IMAGE_NOT_ROLLED_OUT,
                ImageRules.INIT_IMAGE_EMPTY,
                TlsRules.TLS_SOURCE_CONFLICT,
                TlsRules.TLS_CLIENT_CERT_MISSING,
                TlsRules.TLS_MIXED_SOURCES,
                TlsRules.TLS_OFF,
                TlsRules.TLS_SAN,
                TlsChangeRules.TLS_IMMUTABLE,
                TlsChangeRules.TLS_CHANGE_IGNORED,
                SecretRules.SECRET_NAME,
                SecretRules.CREDENTIAL_NAMESPACE,
                SecretRules.SECRET_MISSING,
                SecretRules.SECRET_INVALID,
                StorageRules.STORAGE_IMMUTABLE,
                StorageRules.STORAGE_INVALID,
                StorageRules.STORAGE_SHARED,
                RestartRules.ROLLOUT_STUCK,
                IgnoredRules.CHANGE_IGNORED,
                IgnoredRules.TEMPLATE_IGNORED,
                IgnoredRules.AFFINITY_INEFFECTIVE,
                PodRules.POD_TEMPLATE_INVALID,
                PodRules.RESOURCES_INVALID,
                PodRules.RESERVED_LABEL);
        rules.add(
                UpgradeRules.VERSION_DOWNGRADE.withCheck(
                        Check.onFields(VersionRules::versionDowngrade, KstoneFields.VERSION)),
                DurabilityRules.EPHEMERAL_RESTART.withCheck(
                        Check.onFields(RestartRules::ephemeralRestart, Fields.SPEC, KstoneFields.CLUSTER_DOMAIN)),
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
