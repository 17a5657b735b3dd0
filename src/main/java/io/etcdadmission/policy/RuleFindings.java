package io.etcdadmission.policy;

import io.etcdadmission.document.FieldPath;
import io.etcdadmission.etcd.Advice;
import java.util.ArrayList;
import java.util.List;

/** One rule's findings with one standing. Past a limit they are only counted, which bounds memory and messages. */
final class RuleFindings {
    private final String rule;
    private final Action action;
    private final Standing standing;
    private final int limit;
    private final List<Finding> listed = new ArrayList<>();
    private FieldPath firstUnlisted = FieldPath.ROOT;
    private int unlisted;

    RuleFindings(String rule, Action action, Standing standing, int limit) {
        this.rule = rule;
        this.action = action;
        this.standing = standing;
        this.limit = limit;
    }

    void add(Fault fault, String reason) {
        if (listed.size() < limit) {
            Advice advice = fault.isCertain()
                    ? fault.advice().get()
                    : fault.advice().get().asGuess();
            listed.add(new Finding(rule, action, fault.field(), fault.problem(), advice, standing, reason));
        } else if (unlisted++ == 0) {
            firstUnlisted = fault.field();
        }
    }

    void addTo(List<Finding> findings) {
        findings.addAll(listed);
        if (unlisted > 0) {
            String problem = "the list of findings is cut here, with " + unlisted + " more not shown";
            Advice advice = Advice.of("fix those above to see them");
            findings.add(new Finding(rule, action, firstUnlisted, problem, advice, standing, ""));
        }
    }
}
