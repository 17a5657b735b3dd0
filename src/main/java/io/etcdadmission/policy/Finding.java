package io.etcdadmission.policy;

import io.etcdadmission.cluster.FieldPath;
import io.etcdadmission.compatibility.Internal;
import io.etcdadmission.etcd.Advice;
import org.apache.commons.lang3.Strings;

/**
 * A fault with the policy's decision about it.
 *
 * @param waived whether it warns only because of a waiver
 * @param excepted whether it warns only because of an exception in the policy file
 */
public record Finding(
        String rule,
        Action action,
        FieldPath field,
        String problem,
        @Internal Advice advice,
        boolean waived,
        @Internal boolean excepted) {
    static final String ALREADY_STORED = "already stored, so not blocking";

    @Internal
    public Finding {}

    public Finding(String rule, Action action, FieldPath field, String problem, String fix, boolean waived) {
        this(rule, action, field, problem, Advice.of(fix), waived, false);
    }

    public String fix() {
        return advice.sentence();
    }

    /** Whether it would deny, were the fault not in the stored object too. */
    @Internal
    public boolean isTolerated() {
        return problem.endsWith(" (" + ALREADY_STORED + ")");
    }

    /** The same finding as a denial. */
    @Internal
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
