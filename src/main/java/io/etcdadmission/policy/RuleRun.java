package io.etcdadmission.policy;

import io.etcdadmission.document.Related;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One rule applied to one write: sorts its faults into new ones and those that were already stored. */
final class RuleRun {
    private record Sorted(StoredFaults stored, RuleFindings fresh, RuleFindings doubted, RuleFindings tolerated) {}

    private final Rule rule;
    private final Action action;
    private final boolean deniesUnknown;
    private final Exemption exemption;
    private final List<Write> resends;
    private final int limit;

    // Created on the first fault, as most rules find none.
    private @Nullable Sorted sorted;

    /** Prepares a run. {@code resends} go to {@link StoredFaults}, and {@code limit} caps the findings listed. */
    RuleRun(Rule rule, Settings settings, Exemption exemption, List<Write> resends, int limit) {
        this.rule = rule;
        this.action = settings.actionFor(rule);
        this.deniesUnknown = settings.actions().get(rule.id()) == Action.DENY;
        this.exemption = action == Action.DENY ? exemption : Exemption.NONE;
        this.resends = resends;
        this.limit = limit;
    }

    /** Adds the findings. With a {@code doubt} that is not empty, none of them denies. */
    void judge(Write write, String doubt, List<Finding> findings) {
        rule.findFaults(
                write, fault -> sort(fault.doubting(doubt).doubting(Related.doubtOn(fault.field(), write.object()))));
        if (sorted != null) {
            sorted.fresh.addTo(findings);
            if (exemption.standing() != Standing.EXCEPTED) {
                sorted.doubted.addTo(findings);
                sorted.tolerated.addTo(findings);
            }
        }
    }

    private void sort(Fault fault) {
        if (sorted == null) {
            sorted = nothingSorted();
        }
        boolean denies = action == Action.DENY;
        boolean blocks =
                denies && (fault.isCertain() || (deniesUnknown && fault.doubt().isOfUnknown()));
        if (sorted.stored.tolerates(fault)) {
            if (blocks) {
                sorted.tolerated.add(fault, "already stored, so not blocking");
            }
        } else if (denies && !blocks) {
            sorted.doubted.add(fault, fault.doubt().reason());
        } else if (blocks && !fault.isCertain() && exemption.reason().isEmpty()) {
            sorted.fresh.add(
                    fault, "denied by the policy, although " + fault.doubt().reason());
        } else {
            sorted.fresh.add(fault, exemption.reason());
        }
    }

    private Sorted nothingSorted() {

        Standing standing = exemption.standing();
        return new Sorted(
                new StoredFaults(rule, resends),
                new RuleFindings(rule.id(), standing == Standing.NEW ? action : Action.WARN, standing, limit),
                new RuleFindings(rule.id(), Action.WARN, Standing.DOUBTED, limit),
                new RuleFindings(rule.id(), Action.WARN, Standing.STORED, limit));
    }
}
