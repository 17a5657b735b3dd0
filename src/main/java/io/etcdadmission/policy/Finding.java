package io.etcdadmission.policy;

import io.etcdadmission.cluster.FieldPath;

/**
 * A fault with the policy's decision about it.
 *
 * @param waived whether it warns only because of a waiver
 */
public record Finding(String rule, Action action, FieldPath field, String problem, String fix, boolean waived) {
    /** The text without the field, for outputs that show the field themselves. */
    public String message() {
        return problem + "; " + fix + " [" + rule + "]";
    }

    @Override
    public String toString() {
        return field + ": " + message();
    }
}
