package io.etcdadmission.policy;

import io.etcdadmission.cluster.FieldPath;
import java.util.List;
import java.util.function.Supplier;

/**
 * What a rule reports. Users' values enter the two texts only through {@code UserText}.
 *
 * @param fix asked for only if the fault is shown, as a suggestion can be costly to find
 * @param inputs every value that the rule read to find it. A stored fault is tolerated while these stay equal, so
 *     they leave out list positions and spellings that mean the same.
 */
public record Fault(FieldPath field, String problem, Supplier<String> fix, List<?> inputs) {
    public Fault(FieldPath field, String problem, String fix, List<?> inputs) {
        this(field, problem, () -> fix, inputs);
    }

    /** A fault that reads no value but the field's absence, or one in a change, which no stored object can have. */
    public Fault(FieldPath field, String problem, String fix) {
        this(field, problem, fix, List.of());
    }
}
