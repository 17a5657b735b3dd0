package io.etcdadmission.policy.rules;

import io.etcdadmission.policy.CustomRule;
import io.etcdadmission.policy.Policy;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Settings;
import io.etcdadmission.policy.rules.document.ProtectionRules;
import io.etcdadmission.policy.rules.document.ReferenceRules;
import io.etcdadmission.policy.rules.document.TypeRules;
import io.etcdadmission.policy.rules.document.UnreadRules;
import io.etcdadmission.policy.rules.etcd.BootstrapRules;
import io.etcdadmission.policy.rules.etcd.DataDirRules;
import io.etcdadmission.policy.rules.etcd.DurabilityRules;
import io.etcdadmission.policy.rules.etcd.FileRules;
import io.etcdadmission.policy.rules.etcd.FlagRules;
import io.etcdadmission.policy.rules.etcd.IgnoredSettingRules;
import io.etcdadmission.policy.rules.etcd.OverrideRules;
import io.etcdadmission.policy.rules.etcd.ProductionRules;
import io.etcdadmission.policy.rules.etcd.ReleaseRules;
import io.etcdadmission.policy.rules.etcd.RepositoryRules;
import io.etcdadmission.policy.rules.etcd.RiskRules;
import io.etcdadmission.policy.rules.etcd.ServingRules;
import io.etcdadmission.policy.rules.etcd.SizingRules;
import io.etcdadmission.policy.rules.etcd.UpgradeRules;
import io.etcdadmission.policy.rules.etcdoperator.DormantRules;
import io.etcdadmission.policy.rules.etcdoperator.OperatorChecks;
import io.etcdadmission.policy.rules.etcdoperator.OperatorNameRules;
import io.etcdadmission.policy.rules.etcdoperator.OperatorTlsRules;
import io.etcdadmission.policy.rules.installer.KubeadmChecks;
import io.etcdadmission.policy.rules.installer.TalosChecks;
import io.etcdadmission.policy.rules.kstone.ControlRules;
import io.etcdadmission.policy.rules.kstone.IgnoredRules;
import io.etcdadmission.policy.rules.kstone.ImageRules;
import io.etcdadmission.policy.rules.kstone.KstoneChecks;
import io.etcdadmission.policy.rules.kstone.LearnerRules;
import io.etcdadmission.policy.rules.kstone.MemberRules;
import io.etcdadmission.policy.rules.kstone.NameRules;
import io.etcdadmission.policy.rules.kstone.PodRules;
import io.etcdadmission.policy.rules.kstone.RestartRules;
import io.etcdadmission.policy.rules.kstone.SecretRules;
import io.etcdadmission.policy.rules.kstone.ServiceRules;
import io.etcdadmission.policy.rules.kstone.StorageRules;
import io.etcdadmission.policy.rules.kstone.TlsChangeRules;
import io.etcdadmission.policy.rules.kstone.TlsRules;
import io.etcdadmission.policy.rules.kstone.VersionRules;
import io.etcdadmission.policy.rules.workload.MembershipRules;
import io.etcdadmission.policy.rules.workload.StartRules;
import io.etcdadmission.policy.rules.workload.UpdateRules;
import io.etcdadmission.policy.rules.workload.WorkloadChecks;
import java.util.List;
import java.util.stream.Stream;

/** Every rule, in the order that findings are reported. */
public final class Rules {
    private Rules() {}

    public static Policy policy(Settings settings) {
        return new Policy(all(settings), settings);
    }

    public static List<Rule> all(Settings settings) {
        return Stream.concat(builtIn(settings), settings.custom().stream().map(CustomRule::rule))
                .toList();
    }

    public static Stream<Rule> builtIn(Settings settings) {
        return Stream.of(
                        TypeRules.FIELD_TYPE,
                        TypeRules.FIELD_UNKNOWN,
                        NameRules.NAME_FORMAT,
                        OperatorNameRules.NAME_LONG,
                        NameRules.CLUSTER_DOMAIN_FORMAT,
                        NameRules.CLUSTER_DOMAIN_IMMUTABLE,
                        ControlRules.CONTROL_PAUSED,
                        ControlRules.PROVIDER_UNKNOWN,
                        ProtectionRules.DELETE_PROTECTED,
                        ProtectionRules.CLUSTER_REMOVED,
                        ProtectionRules.PROTECTED_LABEL,
                        MemberRules.SIZE_RANGE,
                        DurabilityRules.FAULT_TOLERANCE,
                        MemberRules.SCALE_UP,
                        MemberRules.SCALE_DOWN,
                        MembershipRules.REPLICAS_MEMBERSHIP,
                        UpdateRules.SCALE_DELETES_CLAIMS,
                        UpdateRules.UPDATE_REFUSED,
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
                        OperatorNameRules.VERSION_TAG,
                        ReleaseRules.VERSION_ADVISORY,
                        UpgradeRules.VERSION_DOWNGRADE,
                        UpgradeRules.VERSION_SKIP,
                        UpgradeRules.UPGRADE_PREREQUISITE,
                        ImageRules.IMAGE_NOT_ROLLED_OUT,
                        RepositoryRules.REPOSITORY_FORMAT,
                        RepositoryRules.repositoryAllowed(settings.allowedRepositories()),
                        ImageRules.INIT_IMAGE_EMPTY,
                        TlsRules.TLS_SOURCE_CONFLICT,
                        TlsRules.TLS_CLIENT_CERT_MISSING,
                        TlsRules.TLS_MIXED_SOURCES,
                        TlsRules.TLS_OFF,
                        OperatorTlsRules.TLS_NOT_SERVED,
                        OperatorTlsRules.TLS_NOT_ISSUED,
                        TlsRules.TLS_SAN,
                        TlsChangeRules.TLS_IMMUTABLE,
                        TlsChangeRules.TLS_CHANGE_IGNORED,
                        SecretRules.SECRET_NAME,
                        SecretRules.CREDENTIAL_NAMESPACE,
                        SecretRules.SECRET_MISSING,
                        SecretRules.SECRET_INVALID,
                        StorageRules.STORAGE_IMMUTABLE,
                        DurabilityRules.STORAGE_MISSING,
                        StorageRules.STORAGE_INVALID,
                        StorageRules.STORAGE_SHARED,
                        SizingRules.STORAGE_SMALL,
                        ReferenceRules.STORAGE_CLASS_MISSING,
                        DurabilityRules.EPHEMERAL_RESTART,
                        RestartRules.ROLLOUT_STUCK,
                        IgnoredRules.CHANGE_IGNORED,
                        DormantRules.CHANGE_DORMANT,
                        DormantRules.RESIZE_UNSAFE,
                        IgnoredRules.TEMPLATE_IGNORED,
                        IgnoredRules.AFFINITY_INEFFECTIVE,
                        PodRules.POD_TEMPLATE_INVALID,
                        PodRules.RESOURCES_INVALID,
                        SizingRules.RESOURCES_UNUSABLE,
                        SizingRules.MEMORY_SMALL,
                        PodRules.RESERVED_LABEL,
                        UnreadRules.SETTINGS_UNREAD,
                        StartRules.CONTAINER_COMMAND,
                        StartRules.BITNAMI_SETTING,
                        FlagRules.FLAG_SYNTAX,
                        FlagRules.FLAG_UNKNOWN,
                        FlagRules.FLAG_VALUE,
                        FlagRules.FLAG_TIMING,
                        FlagRules.FLAG_ENV_CONFLICT,
                        BootstrapRules.FLAG_BOOTSTRAP,
                        ServingRules.FLAG_CANNOT_SERVE,
                        OverrideRules.FLAG_RESERVED,
                        OverrideRules.FLAG_LISTENER,
                        OverrideRules.FLAG_FORCE_NEW_CLUSTER,
                        DataDirRules.FLAG_DATA_DIR,
                        FileRules.FLAG_FILE,
                        ServingRules.FLAG_INEFFECTIVE,
                        IgnoredSettingRules.SETTING_IGNORED,
                        SizingRules.QUOTA_LOWERED,
                        RiskRules.FLAG_RISKY,
                        FlagRules.FLAG_UNVERIFIED,
                        UpgradeRules.FLAG_DEPRECATED,
                        ProductionRules.MEMORY_UNLIMITED,
                        ProductionRules.MEMBERS_COLOCATED,
                        ProductionRules.COMPACTION_OFF,
                        ProductionRules.VERSION_OUTDATED)
                .map(Exemptions::appliedTo)
                .map(KstoneChecks::addedTo)
                .map(OperatorChecks::addedTo)
                .map(WorkloadChecks::addedTo)
                .map(KubeadmChecks::addedTo)
                .map(TalosChecks::addedTo);
    }
}
