package io.etcdadmission.policy;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * One rule's faults in the stored object. Each excuses one equal fault in the new object, so that a fault may stay
 * but not multiply.
 */
final class StoredFaults {
    private final Map<Fingerprint, Integer> unclaimed = new HashMap<>();

    /** Collects the faults of updates that resend the stored object unchanged. A fault in any of them is stored. */
    StoredFaults(Rule rule, List<Write> resends) {
        for (Write resend : resends) {
            Map<Fingerprint, Integer> counts = new HashMap<>();
            rule.findFaults(resend, fault -> counts.merge(Fingerprint.of(fault), 1, Integer::sum));
            counts.forEach((identity, count) -> unclaimed.merge(identity, count, Math::max));
        }
    }

    boolean excuse(Fault fault) {
        if (unclaimed.isEmpty()) {
            return false;
        }
        Integer left = unclaimed.computeIfPresent(Fingerprint.of(fault), (identity, count) -> count - 1);
        return left != null && left >= 0;
    }
}
