package io.etcdadmission.policy;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One rule's faults in the stored object. Each excuses one equal fault in the new object, so that a fault may stay
 * but not multiply.
 */
final class StoredFaults {
    private final Rule rule;
    private final List<Write> resends;
    private @Nullable Map<Fingerprint, Integer> unclaimed;

    /** Takes the updates that change nothing. A fault that any of them earns is a stored one. */
    StoredFaults(Rule rule, List<Write> resends) {
        this.rule = rule;
        this.resends = resends;
    }

    boolean excuse(Fault fault) {
        if (resends.isEmpty()) {
            return false;
        }
        // Found on first use, since most writes have no fault to excuse.
        if (unclaimed == null) {
            unclaimed = resends.stream()
                    .map(this::count)
                    .reduce(StoredFaults::union)
                    .orElseGet(HashMap::new);
        }
        Integer left = unclaimed.computeIfPresent(Fingerprint.of(fault), (identity, count) -> count - 1);
        return left != null && left >= 0;
    }

    private Map<Fingerprint, Integer> count(Write resend) {
        Map<Fingerprint, Integer> counts = new HashMap<>();
        rule.findFaults(resend, fault -> counts.merge(Fingerprint.of(fault), 1, Integer::sum));
        return counts;
    }

    private static Map<Fingerprint, Integer> union(Map<Fingerprint, Integer> first, Map<Fingerprint, Integer> second) {
        second.forEach((identity, count) -> first.merge(identity, count, Math::max));
        return first;
    }
}
