package io.etcdadmission.policy.rules;

import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Settings;
import io.etcdadmission.policy.rules.etcd.DataDirRules;
import io.etcdadmission.policy.rules.etcd.DurabilityRules;
import io.etcdadmission.policy.rules.etcd.FileRules;
import io.etcdadmission.policy.rules.etcd.FlagRules;
import io.etcdadmission.policy.rules.etcd.OverrideRules;
import io.etcdadmission.policy.rules.etcd.ProductionRules;
import io.etcdadmission.policy.rules.etcd.ReleaseRules;
import io.etcdadmission.policy.rules.etcd.RepositoryRules;
import io.etcdadmission.policy.rules.etcd.RiskRules;
import io.etcdadmission.policy.rules.etcd.ServingRules;
import io.etcdadmission.policy.rules.etcd.SizingRules;
import io.etcdadmission.policy.rules.etcd.UpgradeRules;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The rules that every form starts with, and the groups of them that a form may remove. */
public final class SharedRules {
    /** For an operator's own kind. */
    public static final List<Rule> FOR_OPERATORS = List.of(
            TypeRules.FIELD_UNKNOWN,
            RepositoryRules.REPOSITORY_FORMAT,
            OverrideRules.FLAG_RESERVED,
            GuardRules.QUORUM_AT_STAKE,
            GuardRules.GUARD_LIMITED);

    /** For a form in which the user, and not an operator, decides how etcd is started. */
    public static final List<Rule> FOR_OWN_COMMANDS =
            List.of(FlagRules.FLAG_BOOTSTRAP, UnreadRules.SETTINGS_UNREAD, ServingRules.SETTING_IGNORED);

    /** For a document that says what the members' pods get. */
    public static final List<Rule> FOR_PODS = List.of(
            DurabilityRules.STORAGE_MISSING,
            DurabilityRules.EPHEMERAL_RESTART,
            SizingRules.STORAGE_SMALL,
            SizingRules.MEMORY_SMALL,
            SizingRules.RESOURCES_UNUSABLE,
            ProductionRules.MEMORY_UNLIMITED,
            ProductionRules.MEMBERS_COLOCATED);

    /** For a document with a model and metadata that describes a whole cluster, unlike one member's file. */
    public static final List<Rule> FOR_OBJECTS = List.of(
            TypeRules.FIELD_TYPE,
            ProtectionRules.DELETE_PROTECTED,
            GuardRules.PROTECTED_DEPENDENCY,
            ProtectionRules.CLUSTER_REMOVED,
            ProtectionRules.PROTECTED_LABEL,
            DurabilityRules.FAULT_TOLERANCE,
            OverrideRules.FLAG_FORCE_NEW_CLUSTER,
            FileRules.FLAG_FILE);

    /** For a document that can name an image. */
    public static final List<Rule> FOR_IMAGES = List.of(
            ReleaseRules.VERSION_ADVISORY,
            ProductionRules.VERSION_OUTDATED,
            UpgradeRules.VERSION_DOWNGRADE,
            UpgradeRules.VERSION_SKIP,
            UpgradeRules.UPGRADE_PREREQUISITE,
            RepositoryRules.repositoryAllowed(List.of()));

    /** For an object whose pods can be looked at. */
    public static final List<Rule> FOR_RUNNING = Stream.concat(HealthRules.ALL.stream(), LiveChangeRules.ALL.stream())
            .toList();

    private static final List<Rule> OTHERS = List.of(
            FlagRules.FLAG_SYNTAX,
            FlagRules.FLAG_UNKNOWN,
            FlagRules.FLAG_VALUE,
            FlagRules.FLAG_TIMING,
            FlagRules.FLAG_ENV_CONFLICT,
            ServingRules.FLAG_CANNOT_SERVE,
            OverrideRules.FLAG_LISTENER,
            DataDirRules.FLAG_DATA_DIR,
            ServingRules.FLAG_INEFFECTIVE,
            SizingRules.QUOTA_LOWERED,
            RiskRules.FLAG_RISKY,
            FlagRules.FLAG_UNVERIFIED,
            UpgradeRules.FLAG_DEPRECATED,
            ProductionRules.COMPACTION_OFF);

    private SharedRules() {}

    static List<Rule> all(Settings settings) {
        List<Rule> all = new ArrayList<>();
        Stream.of(FOR_OPERATORS, FOR_OWN_COMMANDS, FOR_PODS, FOR_OBJECTS, FOR_IMAGES, FOR_RUNNING, OTHERS)
                .forEach(all::addAll);
        // This one replaces the rule of the same id above, which allows every repository.
        all.add(RepositoryRules.repositoryAllowed(settings.allowedRepositories()));
        return all;
    }
}
