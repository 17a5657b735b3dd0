package io.etcdadmission.repair;

import io.etcdadmission.etcd.Configuration;
import io.etcdadmission.etcd.EffectiveSettings;
import io.etcdadmission.policy.PlannedWrite;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Scope;
import io.etcdadmission.policy.Write;
import io.etcdadmission.policy.rules.etcd.RiskRules;
import io.etcdadmission.policy.rules.etcd.StartFailures;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Checks a patch against what etcd does today, whatever its advice claims and whichever rules the policy has switched off.
 *
 * @param before the write as it is, with its defaults
 * @param after the same write with the patch
 */
record SafetyCheck(Write before, Write after) {
    /** Whether an etcd that starts today would not start with the patch. */
    boolean stopsEtcd() {
        return !failsToStart(before) && failsToStart(after);
    }

    /** Whether a patch for a finding of this rule may be made without asking. */
    boolean isSafe(Rule rule, Patch patch) {
        if (RiskRules.FLAG_RISKY.objectsTo(after, patch::writes)) {
            return false;
        }
        // A setting that stops etcd has no behaviour to keep, so there the advice decides what was plainly meant.
        boolean mendsAFailure = !rule.severity().isAdvice() && (rule.scope() == Scope.TYPES || failsToStart(before));
        List<PlannedWrite> now = before.allPlanned();
        List<PlannedWrite> then = after.allPlanned();
        return mendsAFailure
                || (now.size() == then.size()
                        && IntStream.range(0, now.size()).allMatch(i -> keepsSettings(now.get(i), then.get(i))));
    }

    private static boolean failsToStart(Write write) {
        return write.allPlanned().stream()
                .map(planned -> planned.release().isPresent()
                        ? planned
                        : planned.on(planned.plan().image().likeliest()))
                .anyMatch(StartFailures::hasAny);
    }

    private static boolean keepsSettings(PlannedWrite now, PlannedWrite then) {
        Map<String, Object> current = EffectiveSettings.of(now.configuration());
        Map<String, Object> patched = EffectiveSettings.of(then.configuration());
        // In an upgrade, a patch may bring back what the members run with and the new release would ignore.
        Map<String, Object> running = now.operation() == Write.Operation.UPDATE
                ? EffectiveSettings.of(now.resend().configuration())
                : Map.of();
        return !mayClashWithUnseen(now.configuration(), then.configuration())
                && patched.keySet().containsAll(current.keySet())
                && patched.entrySet().stream()
                        .allMatch(setting -> setting.getValue().equals(current.get(setting.getKey()))
                                || setting.getValue().equals(running.get(setting.getKey())));
    }

    /** etcd exits if it gets one setting as a flag and as a variable, and one of the two may be out of sight. */
    private static boolean mayClashWithUnseen(Configuration current, Configuration patched) {
        return !patched.isComplete()
                && patched.effective().stream()
                        .anyMatch(setting -> current.setting(setting.flagName()).isEmpty());
    }
}
