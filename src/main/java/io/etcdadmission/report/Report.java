package io.etcdadmission.report;

import org.apache.commons.io.function.IOSupplier;

/** The output of one run of check or audit. Its exit code is the same in every format. */
public final class Report extends RunOutput<Result, Summary> {
    private final Summary summary = new Summary();
    private boolean countsRules;
    private boolean hasWarningThatCanFail;

    Report(Console console, IOSupplier<Format<Result, Summary>> opener) {
        super(console, opener);
    }

    /** Makes the summary count the objects for each rule. */
    public void countRules() {
        countsRules = true;
    }

    public void add(Result result) {
        summary.count(result);
        if (countsRules) {
            summary.countRulesOf(result);
        }
        hasWarningThatCanFail |= result.remarks().stream().anyMatch(remark -> remark.fails(true));
        write(result);
        result.unread().filter(Unread::failsTheRun).map(Unread::asFailure).ifPresent(this::fail);
    }

    /** Adds an unread etcd that is of no form, and so has no result. */
    public void add(Unread etcd) {
        summary.unread++;
        if (etcd.failsTheRun()) {
            fail(etcd.asFailure());
        } else {
            add(Remark.onTheRun(
                    Remark.Level.NOTE, etcd.place(), etcd.asFailure().message()));
        }
    }

    /** Adds a remark that is about no object. */
    public void add(Remark remark) {
        summary.remarks.add(remark);
        hasWarningThatCanFail |= remark.fails(true);
    }

    public void skip() {
        summary.skipped++;
    }

    /** Ends a run that cannot go on. If nothing was checked, the reason is all that is printed. */
    public int abort(String reason) {
        fail(null, reason);
        return hasBegun() ? finish(false) : FAILED;
    }

    public boolean isEmpty() {
        return summary.checked + summary.unread == 0 && failures.isEmpty();
    }

    /** Prints the summary and returns the exit code. */
    public int finish(boolean failsOnWarning) {
        summary.failsOnWarning = failsOnWarning;
        writeSummary(summary);
        return exitCode(summary.denied > 0 || (failsOnWarning && hasWarningThatCanFail));
    }
}
