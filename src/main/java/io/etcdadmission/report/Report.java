package io.etcdadmission.report;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One run's output and exit code, which is the same in every format. */
public final class Report {
    public static final int FAILED = 2;

    static final int ACCEPTED = 0;
    static final int DENIED = 1;

    interface FormatOpener {
        Format open() throws IOException;
    }

    private final FormatOpener opener;
    private final PrintWriter out;
    private final PrintWriter err;

    private final List<Failure> failures = new ArrayList<>();
    private final Map<String, Summary.RuleCount> byRule = new TreeMap<>();
    private final List<Remark> remarks = new ArrayList<>();
    private boolean countsRules;
    private int unread;
    private boolean hasWarningThatCanFail;
    private @Nullable Format format;
    private int checked;
    private int denied;
    private int warned;
    private int skipped;

    Report(FormatOpener opener, PrintWriter out, PrintWriter err) {
        this.opener = opener;
        this.out = out;
        this.err = err;
    }

    /** Makes the summary count the objects for each rule. */
    public void countRules() {
        countsRules = true;
    }

    private void countRulesOf(Result result) {
        Map<String, Boolean> denies = new HashMap<>();
        result.remarks().stream()
                .filter(Remark::isFinding)
                .forEach(
                        remark -> denies.merge(remark.rule(), remark.level() == Remark.Level.DENY, Boolean::logicalOr));
        denies.forEach((rule, isDenied) -> byRule.merge(
                rule, new Summary.RuleCount(rule, isDenied ? 1 : 0, isDenied ? 0 : 1), Summary.RuleCount::plus));
    }

    public void add(Result result) {
        checked += result.unread().isEmpty() ? 1 : 0;
        unread += result.unread().isEmpty() ? 0 : 1;
        hasWarningThatCanFail |= result.remarks().stream().anyMatch(remark -> remark.fails(true));
        if (countsRules) {
            countRulesOf(result);
        }
        if (result.has(Remark.Level.DENY)) {
            denied++;
        } else if (result.has(Remark.Level.WARN)) {
            warned++;
        }
        try {
            format().write(result);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        result.unread().filter(Unread::failsTheRun).ifPresent(this::fail);
    }

    /** Adds an unread etcd that is of no form, and so has no result. */
    public void add(Unread etcd) {
        unread++;
        if (etcd.failsTheRun()) {
            fail(etcd);
        } else {
            add(Remark.onTheRun(Remark.Level.NOTE, etcd.place(), etcd.messageWithName()));
        }
    }

    /** Adds a remark that is about no object. */
    public void add(Remark remark) {
        remarks.add(remark);
        hasWarningThatCanFail |= remark.fails(true);
    }

    public void skip() {
        skipped++;
    }

    /** Records what could not be read or judged. The run goes on. */
    public void fail(@Nullable Place place, String message) {
        fail(new Failure(place, message, false));
    }

    private void fail(Unread etcd) {
        fail(new Failure(etcd.place(), etcd.messageWithName(), true));
    }

    private void fail(Failure failure) {
        failures.add(failure);
        out.flush();
        Stderr.print(err, failure.toString());
    }

    /** Ends a run that cannot go on. If nothing was checked, the reason is all that is printed. */
    public int abort(String reason) {
        fail(null, reason);
        return format == null ? FAILED : finish(false);
    }

    public boolean isEmpty() {
        return checked + unread == 0 && failures.isEmpty();
    }

    /** Prints the summary and returns the exit code. */
    public int finish(boolean failsOnWarning) {
        try {
            List<Summary.RuleCount> worstFirst = byRule.values().stream()
                    .sorted(Comparator.comparingInt(Summary.RuleCount::denied)
                            .thenComparingInt(Summary.RuleCount::warned)
                            .reversed())
                    .toList();
            format().finish(new Summary(
                    checked, denied, warned, skipped, unread, failures, remarks, worstFirst, failsOnWarning));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        if (out.checkError()) {
            fail(null, "the output could not be written");
        }
        if (!failures.isEmpty()) {
            return FAILED;
        }
        return denied > 0 || (failsOnWarning && hasWarningThatCanFail) ? DENIED : ACCEPTED;
    }

    private Format format() throws IOException {
        if (format == null) {
            format = opener.open();
        }
        return format;
    }
}
