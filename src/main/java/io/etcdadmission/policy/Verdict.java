package io.etcdadmission.policy;

import io.etcdadmission.document.Notice;
import java.util.List;
import java.util.function.Predicate;

/**
 * Every finding on one write, in the order of the rules.
 *
 * @param notices warnings that come from no rule
 */
public record Verdict(List<Finding> findings, List<Notice> notices) {
    public static final Verdict NONE = new Verdict(List.of(), List.of());

    public boolean allowed() {
        return denials().isEmpty();
    }

    public List<Finding> denials() {
        return matching(finding -> finding.action() == Action.DENY);
    }

    public List<Finding> warnings() {
        return matching(finding -> finding.action() == Action.WARN);
    }

    public List<Finding> with(Standing standing) {
        return matching(finding -> finding.standing() == standing);
    }

    private List<Finding> matching(Predicate<Finding> wanted) {
        return findings.stream().filter(wanted).toList();
    }
}
