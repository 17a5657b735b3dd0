package io.etcdadmission.policy;

import io.etcdadmission.text.UserText;
import java.time.Clock;
import java.time.LocalDate;
import java.util.List;

/**
 * Whether one object may break one rule.
 *
 * @param remark what to add to a finding that the rule would deny: why it does not, why it still does, or nothing
 */
record Excuse(Kind kind, String remark) {

    enum Kind {
        NONE,
        WAIVED,
        EXCEPTED
    }

    static final Excuse NONE = new Excuse(Kind.NONE, "");

    /** Finds the excuse for a rule. The exceptions must be those of the object. */
    static Excuse find(Rule rule, Waiver waiver, List<ExceptionEntry> exceptions, Clock clock) {
        String expired = "";
        for (ExceptionEntry exception : exceptions) {
            if (exception.rules().contains(rule.id()) && !rule.isMandatory()) {
                String until = exception.until().map(LocalDate::toString).orElse("");
                if (!exception.hasExpired(clock)) {
                    return new Excuse(
                            Kind.EXCEPTED,
                            "excepted by the policy" + (until.isEmpty() ? "" : " until " + until) + ": "
                                    + UserText.oneLine(exception.reason()));
                }
                expired = "the policy's exception ended on " + until;
            }
        }
        String remark = waiver.remarkOn(rule);
        if (remark.isEmpty() && expired.isEmpty()) {
            return NONE;
        }
        return new Excuse(waiver.excuses(rule) ? Kind.WAIVED : Kind.NONE, remark.isEmpty() ? expired : remark);
    }
}
