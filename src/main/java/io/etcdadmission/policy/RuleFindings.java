package io.etcdadmission.policy;

import io.etcdadmission.cluster.FieldPath;
import io.etcdadmission.etcd.Advice;
import java.util.ArrayList;
import java.util.List;

/** One rule's findings with one action. Past a limit they are only counted, which bounds memory and messages. */
final class RuleFindings {
    private final String rule;
    private final Action action;
    private final Excuse excuse;
    private final int limit;
    private final List<Finding> listed = new ArrayList<>();
    private FieldPath firstUnlisted = FieldPath.ROOT;
    private int unlisted;

    /** Starts with no findings. The excuse's remark, unless it is empty, is appended to each problem. */
    RuleFindings(String rule, Action action, Excuse excuse, int limit) {
        this.limit = limit;
        this.excuse = excuse;
        this.rule = rule;
        this.action = action;
    }

    void add(Fault fault) {
        add(fault, excuse.remark());
    }

    void add(Fault fault, String ownRemark) {
        if (listed.size() < limit) {
            listed.add(finding(
                    fault.field(),
                    fault.problem() + (ownRemark.isEmpty() ? "" : " (" + ownRemark + ")"),
                    fault.isCertain()
                            ? fault.advice().get()
                            : fault.advice().get().asGuess()));
        } else if (unlisted++ == 0) {
            firstUnlisted = fault.field();
        }
    }

    void addTo(List<Finding> findings) {
        findings.addAll(listed);
        if (unlisted > 0) {
            String problem = "the list of findings is cut here, with " + unlisted + " more not shown";
            findings.add(finding(firstUnlisted, problem, Advice.of("fix those above to see them")));
        }
    }

    private Finding finding(FieldPath field, String problem, Advice advice) {
        return new Finding(
                rule,
                action,
                field,
                problem,
                advice,
                excuse.kind() == Excuse.Kind.WAIVED,
                excuse.kind() == Excuse.Kind.EXCEPTED);
    }
}
