package io.etcdadmission.policy;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * One rule's faults in the stored object. Each covers one equal fault in the new object, so that a fault may stay
 * but not multiply.
 */
final class StoredFaults {
    private record Identity(Fingerprint fingerprint, boolean isCertain) {}

    private final Map<Identity, Integer> unclaimed = new HashMap<>();

    /** Collects the faults of updates that resend the stored object unchanged. A fault in any of them is stored. */
    StoredFaults(Rule rule, List<Write> resends) {
        for (Write resend : resends) {
            Map<Identity, Integer> counts = new HashMap<>();
            rule.findFaults(
                    resend,
                    fault -> counts.merge(new Identity(Fingerprint.of(fault), fault.isCertain()), 1, Integer::sum));
            counts.forEach((identity, count) -> unclaimed.merge(identity, count, Math::max));
        }
    }

    /** A stored fault that was in doubt does not cover the change that makes it certain. */
    boolean tolerates(Fault fault) {
        if (unclaimed.isEmpty()) {
            return false;
        }
        Fingerprint fingerprint = Fingerprint.of(fault);
        return (!fault.isCertain() && claim(new Identity(fingerprint, false)))
                || claim(new Identity(fingerprint, true));
    }

    private boolean claim(Identity identity) {
        Integer left = unclaimed.computeIfPresent(identity, (key, count) -> count - 1);
        return left != null && left >= 0;
    }
}
