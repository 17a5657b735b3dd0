package io.etcdadmission.policy;

import io.etcdadmission.cluster.FieldPath;
import java.util.List;

/**
 * What a rule reports. Users' values enter the two texts only through {@code UserText}.
 *
 * @param inputs every value that the rule read to find it. A stored fault is tolerated while these stay equal, so
 *     they leave out list positions and spellings that mean the same.
 */
public record Fault(FieldPath field, String problem, String fix, List<?> inputs) {
    /** A fault in a change, which no stored object can already have. */
    public Fault(FieldPath field, String problem, String fix) {
        this(field, problem, fix, List.of());
    }
}
