package io.etcdadmission.report;

import java.util.List;

/**
 * Counts of objects.
 *
 * @param warned those that are allowed, but with a warning
 * @param remarks those that are about no object
 * @param byRule empty unless the command asks for these counts
 */
record Summary(
        int checked,
        int denied,
        int warned,
        int skipped,
        int unread,
        List<Failure> failures,
        List<Remark> remarks,
        List<RuleCount> byRule,
        boolean failsOnWarning) {
    /** How many objects one rule denies, and how many others it warns about. */
    record RuleCount(String rule, int denied, int warned) {
        RuleCount plus(RuleCount other) {
            return new RuleCount(rule, denied + other.denied, warned + other.warned);
        }
    }

    @Override
    public String toString() {
        long errors = failures.stream().filter(failure -> !failure.isUnread()).count();
        return checked + " checked, " + denied + " denied, " + warned + " warned, " + skipped + " skipped"
                + (unread == 0 ? "" : ", " + unread + " unread")
                + (errors == 0 ? "" : ", " + errors + (errors == 1 ? " error" : " errors"));
    }
}
