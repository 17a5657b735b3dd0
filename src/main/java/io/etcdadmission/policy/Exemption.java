package io.etcdadmission.policy;

import io.etcdadmission.text.UserText;
import java.time.Clock;
import java.time.LocalDate;
import java.util.List;

/**
 * Whether a waiver or an exception lets one object break one rule.
 *
 * @param reason what to add to a finding that the rule would deny: why it does not, why it still does, or nothing
 */
record Exemption(Standing standing, String reason) {
    static final Exemption NONE = new Exemption(Standing.NEW, "");

    /** Finds the exemption from a rule. The exceptions must be those of the object. */
    static Exemption find(Rule rule, Waiver waiver, List<ExceptionEntry> exceptions, Clock clock) {
        String expired = "";
        for (ExceptionEntry exception : exceptions) {
            if (exception.rules().contains(rule.id()) && !rule.isMandatory()) {
                String until = exception.until().map(LocalDate::toString).orElse("");
                if (!exception.hasExpired(clock)) {
                    return new Exemption(
                            Standing.EXCEPTED,
                            "excepted by the policy" + (until.isEmpty() ? "" : " until " + until) + ": "
                                    + UserText.oneLine(exception.reason()));
                }
                expired = "the policy's exception ended on " + until;
            }
        }
        String remark = waiver.remarkOn(rule);

        return new Exemption(waiver.waives(rule) ? Standing.WAIVED : Standing.NEW, remark.isEmpty() ? expired : remark);
    }
}
