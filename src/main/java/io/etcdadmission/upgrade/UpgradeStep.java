package io.etcdadmission.upgrade;

import static java.util.stream.Collectors.toSet;

import io.etcdadmission.document.FieldPath;
import io.etcdadmission.etcd.Advice;
import io.etcdadmission.policy.Finding;
import io.etcdadmission.policy.Policy;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Standing;
import io.etcdadmission.policy.Write;
import io.etcdadmission.policy.rules.TypeRules;
import io.etcdadmission.policy.rules.UnreadRules;
import io.etcdadmission.policy.rules.etcd.FlagRules;
import io.etcdadmission.policy.rules.etcd.ServingRules;
import io.etcdadmission.policy.rules.etcd.UpgradeRules;
import io.etcdadmission.repair.Repair;
import io.etcdadmission.repair.RepairLoop;
import io.etcdadmission.repair.Repairs;
import io.etcdadmission.repair.Spellings;
import io.etcdadmission.text.UserText;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** One hop of one cluster, with what the rules say about it. */
public final class UpgradeStep {
    /** These rules only warn, but here they mean that a setting stops etcd or stops working. */
    private static final Set<String> LOSE_A_SETTING = Set.of(
            UpgradeRules.UPGRADE_PREREQUISITE.id(), FlagRules.FLAG_UNVERIFIED.id(), ServingRules.SETTING_IGNORED.id());

    /** A stored fault of these rules blocks no update, but it keeps etcd from starting on the new release too. */
    private static final Set<String> STOP_ETCD = Stream.of(
                    TypeRules.FIELD_TYPE,
                    FlagRules.FLAG_SYNTAX,
                    FlagRules.FLAG_UNKNOWN,
                    FlagRules.FLAG_VALUE,
                    FlagRules.FLAG_TIMING,
                    FlagRules.FLAG_ENV_CONFLICT)
            .map(Rule::id)
            .collect(toSet());

    private final Hop hop;
    private final Policy policy;
    private final Write write;
    private final Repairs repairs;
    private final boolean isFirst;

    /** The write is the update from the document on the old release to the same document on the new one. */
    UpgradeStep(Hop hop, Policy policy, Write write, Spellings spellings, boolean isFirst) {
        this.hop = hop;
        this.policy = policy;
        this.write = write;
        this.isFirst = isFirst;
        repairs = new Repairs(policy, write, true, spellings);
    }

    public Hop hop() {
        return hop;
    }

    /** What the hop brings about. What the release after it drops is left to the next hop. */
    public List<Finding> findings() {
        return repairs.findings().stream()
                .filter(finding -> blocks(finding)
                        || !(isStored(finding)
                                || finding.rule().equals(UpgradeRules.FLAG_DEPRECATED.id())
                                || finding.rule().equals(UnreadRules.SETTINGS_UNREAD.id())))
                .toList();
    }

    /** Whether the finding has to be dealt with before the members get the new release. */
    public boolean blocks(Finding finding) {
        return isStored(finding)
                ? isFirst && STOP_ETCD.contains(finding.rule())
                : policy.isSerious(finding) || LOSE_A_SETTING.contains(finding.rule());
    }

    /** Empty too if the repair could not be printed without a secret. */
    public Optional<Repair> repairOf(Finding finding) {
        return repairs.attempt(finding)
                .repair()
                .filter(repair -> !repair.showsSecretOf(write.object().written(FieldPath.ROOT)));
    }

    /** The name of the setting that a finding is about, or else its rule. */
    String subjectOf(Finding finding) {
        return write.form().plans(write.stored()).values().stream()
                .flatMap(plan -> plan.invocation().on(hop.from()).written().stream())
                .filter(setting -> setting.origin().equals(finding.field()))
                .map(setting -> UserText.plain(setting.flagName()))
                .findFirst()
                .orElse(finding.rule());
    }

    /** Prepares the repairs that the new release leaves no choice about. */
    public RepairLoop repairLoop(Predicate<Repair> applies) {
        return new RepairLoop(repairs, Advice.Safety.FORCED, this::blocks, applies);
    }

    /** An unknown field is found in the manifest alone, and so is never counted as stored. */
    private static boolean isStored(Finding finding) {
        return finding.standing() == Standing.STORED || finding.rule().equals(TypeRules.FIELD_UNKNOWN.id());
    }
}
