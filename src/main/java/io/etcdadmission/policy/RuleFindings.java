package io.etcdadmission.policy;

import io.etcdadmission.cluster.FieldPath;
import java.util.ArrayList;
import java.util.List;

/** One rule's findings with one action. Past a limit they are only counted, which bounds memory and messages. */
final class RuleFindings {
    private final String rule;
    private final Action action;
    private final boolean waived;
    private final String remark;
    private final int limit;
    private final List<Finding> listed = new ArrayList<>();
    private FieldPath firstUnlisted = FieldPath.ROOT;
    private int unlisted;

    /** Starts with no findings. The remark, unless it is empty, is appended to each problem. */
    RuleFindings(String rule, Action action, boolean waived, String remark, int limit) {
        this.limit = limit;
        this.waived = waived;
        this.remark = remark;
        this.rule = rule;
        this.action = action;
    }

    void add(Fault fault) {
        add(fault, remark);
    }

    void add(Fault fault, String ownRemark) {
        if (listed.size() < limit) {
            listed.add(new Finding(
                    rule,
                    action,
                    fault.field(),
                    fault.problem() + (ownRemark.isEmpty() ? "" : " (" + ownRemark + ")"),
                    fault.isCertain()
                            ? fault.advice().get()
                            : fault.advice().get().asGuess(),
                    waived));
        } else if (unlisted++ == 0) {
            firstUnlisted = fault.field();
        }
    }

    void addTo(List<Finding> findings) {
        findings.addAll(listed);
        if (unlisted > 0) {
            String problem = "the list of findings is cut here, with " + unlisted + " more not shown";
            findings.add(new Finding(rule, action, firstUnlisted, problem, "fix those above to see them", waived));
        }
    }
}
