package io.etcdadmission.repair;

import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.etcd.Advice;
import io.etcdadmission.etcd.plan.Rollout;
import io.etcdadmission.policy.Action;
import io.etcdadmission.policy.Finding;
import io.etcdadmission.policy.Policy;
import io.etcdadmission.policy.Write;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds the repairs for the findings on one write. Every patch is tried on the rules before it is offered. */
public final class Repairs {
    // Each repair runs the rules again, so these two bound the work.
    static final int MOST_FINDINGS = 200;
    private static final int MOST_CHARACTERS = 256 * 1024;

    /** A value can hide a second mistake, as {@code --quota-backend-bytes 8Gi} does. One patch then mends both. */
    private static final int MOST_FOLLOW_UPS = 3;

    private static final String FORCE_NEW_CLUSTER = "force-new-cluster";

    /**
     * What came of trying to follow a finding's advice.
     *
     * @param refusal why there is no repair, in words that follow "as"; empty if the advice is for a person anyway
     */
    public record Attempt(Optional<Repair> repair, String refusal) {
        static Attempt refused(String refusal) {
            return new Attempt(Optional.empty(), refusal);
        }
    }

    private record Trial(Patch patch, Repairs result) {}

    private final Policy policy;
    private final Write write;
    private final boolean mayRun;
    private final Spellings spellings;
    private @Nullable List<Finding> findings;
    private @Nullable Boolean isTooLarge;
    // Kept because a patch that is made is nearly always the one that has just been tried.
    private @Nullable Trial lastTrial;

    /** With {@code mayRun}, the object is taken to be stored as it is, so a patch must also pass as an update of it. */
    public Repairs(Policy policy, Write write, boolean mayRun, Spellings spellings) {
        this.policy = policy;
        this.write = write;
        this.mayRun = mayRun;
        this.spellings = spellings;
    }

    public List<Finding> findings() {
        if (findings == null) {
            findings = policy.survey(writing(write.object()), MOST_FINDINGS);
        }
        return findings;
    }

    /** The repairs of the document that this one's patch makes. */
    Repairs after(Patch patch) {
        return lastTrial != null && lastTrial.patch.equals(patch)
                ? lastTrial.result
                : of(patch.appliedTo(write.object()));
    }

    private Repairs of(ClusterDocument document) {
        return new Repairs(policy, writing(document), mayRun, spellings);
    }

    public Attempt attempt(Finding finding) {
        if (finding.advice().changes().isEmpty()) {
            return Attempt.refused("");
        }
        if (isTooLarge()) {
            return Attempt.refused(
                    "the object has more than " + MOST_FINDINGS + " findings or " + MOST_CHARACTERS / 1024 + " KiB");
        }
        ClusterDocument document = write.object();
        Patch patch = Patch.EMPTY;
        Advice.Safety safety = Advice.Safety.SAFE;
        Finding next = finding;
        for (int round = 0; round <= MOST_FOLLOW_UPS && !next.advice().changes().isEmpty(); round++) {
            Patch more = Patch.of(
                            next.advice().changes(),
                            document.written(FieldPath.ROOT),
                            round == 0 ? spellings : Spellings.UNKNOWN)
                    .orElse(null);
            if (more == null) {
                return Attempt.refused("the setting is tied to a variable or to another field");
            }
            document = more.appliedTo(document);
            patch = patch.then(more);
            safety = safety.orWorse(next.advice().safety());
            lastTrial = new Trial(patch, of(document));
            next = firstHarm(lastTrial.result.findings(), finding).orElse(null);
            if (next == null && forcesNewCluster(patch, document)) {
                return Attempt.refused(
                        "force-new-cluster drops every other member, and so is never switched on by a fix");
            }
            if (next == null) {
                SafetyCheck check = new SafetyCheck(policy.withDefaults(write), policy.withDefaults(writing(document)));
                if (check.stopsEtcd() && policy.ruleOf(finding).severity().isAdvice()) {
                    return Attempt.refused("etcd would not start with the fix");
                }
                boolean isGuess = safety == Advice.Safety.SAFE && !check.isSafe(policy.ruleOf(finding), patch);
                return asAChange(
                        new Repair(finding, isGuess ? Advice.Safety.GUESS : safety, patch, restartOn(document)),
                        document);
            }
        }
        return refusedFor(next);
    }

    private boolean isTooLarge() {
        if (isTooLarge == null) {
            isTooLarge = findings().size() > MOST_FINDINGS
                    || write.object().written(FieldPath.ROOT).toString().length() > MOST_CHARACTERS;
        }
        return isTooLarge;
    }

    /** Whether the patch has written the setting that turns this flag on. */
    private boolean forcesNewCluster(Patch patch, ClusterDocument patched) {
        return write.form().plans(patched).values().stream()
                .map(plan -> plan.invocation().on(plan.image().likeliest()))
                .filter(configuration -> configuration.mayBeOn(FORCE_NEW_CLUSTER))
                .flatMap(configuration -> configuration.setting(FORCE_NEW_CLUSTER).stream())
                .anyMatch(setting -> patch.writes(FieldPath.of(setting.origin())));
    }

    private Attempt asAChange(Repair repair, ClusterDocument patched) {
        List<Finding> ofChange = mayRun && write.operation() != Write.Operation.UPDATE
                ? policy.survey(Write.update(write.form(), patched, write.object()), MOST_FINDINGS)
                : List.of();
        return firstNew(ofChange, findings(), finding -> finding.action() == Action.DENY)
                .map(Repairs::refusedFor)
                .orElse(new Attempt(Optional.of(repair), ""));
    }

    private static Attempt refusedFor(Finding harm) {
        return Attempt.refused("the fix would break the rule " + harm.rule());
    }

    private Rollout.When restartOn(ClusterDocument patched) {
        return mayRun ? write.form().restartsPods(write.object(), patched) : Rollout.When.NEVER;
    }

    /** The finding itself if it is still there, or else one that the patch has brought about. */
    private Optional<Finding> firstHarm(List<Finding> after, Finding repaired) {
        List<Finding> others = new ArrayList<>(findings());
        others.stream()
                .filter(other -> keyOf(other).equals(keyOf(repaired)))
                .findFirst()
                .ifPresent(others::remove);
        return firstNew(after, others, finding -> finding.rule().equals(repaired.rule()) || policy.isSerious(finding));
    }

    private static Optional<Finding> firstNew(List<Finding> after, List<Finding> before, Predicate<Finding> counts) {
        List<String> known = new ArrayList<>(before.stream().map(Repairs::keyOf).toList());
        return after.stream()
                .filter(counts)
                .filter(finding -> !known.remove(keyOf(finding)))
                .findFirst();
    }

    /** Leaves out the field, which moves when an entry above it is removed. */
    static String keyOf(Finding finding) {
        return finding.rule() + " " + finding.explanation();
    }

    private Write writing(ClusterDocument document) {
        return write.with(document, write.operation() == Write.Operation.UPDATE ? write.stored() : document);
    }
}
