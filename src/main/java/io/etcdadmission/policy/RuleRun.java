package io.etcdadmission.policy;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One rule applied to one write: sorts its faults into new ones and those that were already stored. */
final class RuleRun {
    private record Sorted(StoredFaults stored, RuleFindings fresh, RuleFindings tolerated) {}

    private final Rule rule;
    private final Action action;
    private final Waiver waiver;
    private final List<Write> resends;
    private final int limit;

    // Created on the first fault, as most rules find none.
    private @Nullable Sorted sorted;

    /** Prepares a run. {@code resends} go to {@link StoredFaults}, and {@code limit} caps the findings listed. */
    RuleRun(Rule rule, Action action, Waiver waiver, List<Write> resends, int limit) {
        this.rule = rule;
        this.action = action;
        this.waiver = waiver;
        this.resends = resends;
        this.limit = limit;
    }

    void judge(Write write, List<Finding> findings) {
        rule.findFaults(write, this::sort);
        if (sorted != null) {
            sorted.fresh.addTo(findings);
            sorted.tolerated.addTo(findings);
        }
    }

    private void sort(Fault fault) {
        if (sorted == null) {
            sorted = nothingSorted();
        }
        if (!sorted.stored.excuse(fault)) {
            sorted.fresh.add(fault);
        } else if (action == Action.DENY) {
            sorted.tolerated.add(fault);
        }
    }

    private Sorted nothingSorted() {
        boolean waived = action == Action.DENY && waiver.excuses(rule);
        String remark = action == Action.DENY ? waiver.remarkOn(rule) : "";
        return new Sorted(
                new StoredFaults(rule, resends),
                new RuleFindings(rule.id(), waived ? Action.WARN : action, waived, remark, limit),
                new RuleFindings(rule.id(), Action.WARN, false, "already stored, so not blocking", limit));
    }
}
