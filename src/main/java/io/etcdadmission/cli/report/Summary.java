package io.etcdadmission.cli.report;

import java.util.List;

/**
 * Counts of objects.
 *
 * @param warned those that are allowed, but with a warning
 */
record Summary(int checked, int denied, int warned, int skipped, List<Failure> failures) {
    @Override
    public String toString() {
        String errors =
                failures.isEmpty() ? "" : ", " + failures.size() + (failures.size() == 1 ? " error" : " errors");
        return checked + " checked, " + denied + " denied, " + warned + " warned, " + skipped + " skipped" + errors;
    }
}
