package io.etcdadmission.policy;

import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Notice;
import io.etcdadmission.etcd.Advice;

/**
 * A fault with the policy's decision about it.
 *
 * @param reason what a reader should know about the standing, or empty; for a doubted fault it follows "as"
 */
public record Finding(
        String rule, Action action, FieldPath field, String problem, Advice advice, Standing standing, String reason) {
    public String fix() {
        return advice.sentence();
    }

    /** The same finding as a denial. */
    public Finding denying() {
        return new Finding(
                rule,
                Action.DENY,
                field,
                problem,
                advice,
                standing == Standing.DOUBTED ? standing : Standing.NEW,
                standing == Standing.STORED ? "" : reason);
    }

    /** The problem, with the reason for its standing. */
    public String explanation() {
        String doubt = action == Action.DENY ? "not certain, as " : "not blocking, as ";
        return reason.isEmpty() ? problem : problem + " (" + (standing == Standing.DOUBTED ? doubt : "") + reason + ")";
    }

    /** The text without the field, for outputs that show the field themselves. */
    public String message() {
        return explanation() + "; " + fix() + " [" + rule + "]";
    }

    @Override
    public String toString() {
        return new Notice(field, message()).toString();
    }
}
