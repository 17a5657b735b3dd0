package io.etcdadmission.policy;

import io.etcdadmission.cluster.FieldPath;
import io.etcdadmission.etcd.Advice;
import org.apache.commons.lang3.Strings;

/**
 * A fault with the policy's decision about it.
 *
 * @param waived whether it warns only because of a waiver
 * @param excepted whether it warns only because of an exception in the policy file
 */
public record Finding(
        String rule, Action action, FieldPath field, String problem, Advice advice, boolean waived, boolean excepted) {
    static final String ALREADY_STORED = "already stored, so not blocking";

    public String fix() {
        return advice.sentence();
    }

    /** Whether it would deny, were the fault not in the stored object too. */
    public boolean isTolerated() {
        return problem.endsWith(" (" + ALREADY_STORED + ")");
    }

    /** The same finding as a denial. */
    public Finding denying() {
        return new Finding(
                rule,
                Action.DENY,
                field,
                Strings.CS
                        .removeEnd(problem, " (" + ALREADY_STORED + ")")
                        .replace("(not blocking, as ", "(not certain, as "),
                advice,
                false,
                false);
    }

    /** The text without the field, for outputs that show the field themselves. */
    public String message() {
        return problem + "; " + fix() + " [" + rule + "]";
    }

    @Override
    public String toString() {
        return field + ": " + message();
    }
}
