package io.etcdadmission.policy;

import java.util.List;

/** Every finding on one write, in the order of the rules. */
public record Verdict(List<Finding> findings) {
    public boolean allowed() {
        return denials().isEmpty();
    }

    public List<Finding> denials() {
        return with(Action.DENY);
    }

    public List<Finding> warnings() {
        return with(Action.WARN);
    }

    private List<Finding> with(Action action) {
        return findings.stream().filter(finding -> finding.action() == action).toList();
    }
}
