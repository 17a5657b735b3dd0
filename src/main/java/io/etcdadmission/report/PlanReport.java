package io.etcdadmission.report;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/** The output of one run of upgrade. */
public final class PlanReport {
    private final PrintWriter out;
    private final PrintWriter err;
    private final IOSupplier<PlanFormat> opener;
    private final FleetTable fleet = new FleetTable();
    private final List<Failure> failures = new ArrayList<>();
    private @Nullable PlanFormat format;
    private boolean isAnyBlocked;

    public PlanReport(PrintWriter out, PrintWriter err, boolean isJson, boolean isLive) {
        this.out = out;
        this.err = err;
        opener = () -> isJson
                ? new PlanJson(new JsonResults(out))
                : new PlanText(out, Terminal.of(out, err).takesColour(), isLive);
    }

    public void add(PlannedCluster cluster) {
        fleet.add(cluster);
        isAnyBlocked |= cluster.holdsUpTheRun();
        fleet.unread += cluster.about().unread().isPresent() ? 1 : 0;
        Uncheck.run(() -> format().write(cluster));
    }

    /** Adds an unread etcd that is of no form, and so has no plan. */
    public void add(Unread etcd) {
        fleet.unread++;
        if (etcd.failsTheRun()) {
            fail(etcd.place(), etcd.messageWithName());
        } else {
            note(new Failure(etcd.place(), etcd.messageWithName(), true).toString());
        }
    }

    public void note(String message) {
        Stderr.print(err, message);
    }

    /** Records what could not be read or planned. The run goes on. */
    public void fail(@Nullable Place place, String message) {
        failures.add(new Failure(place, message, false));
        out.flush();
        Stderr.print(err, failures.get(failures.size() - 1).toString());
    }

    public boolean isEmpty() {
        return format == null && failures.isEmpty() && fleet.unread == 0;
    }

    public boolean isAnyBlocked() {
        return isAnyBlocked;
    }

    /** Ends the output, and returns the exit code. If nothing was planned, the errors are all that is printed. */
    public int finish(boolean isHeldUp) {
        if (format != null || fleet.unread > 0) {
            Uncheck.run(() -> format().finish(fleet, failures));
        }
        if (out.checkError()) {
            fail(null, "the output could not be written");
        }
        return !failures.isEmpty() ? Report.FAILED : isHeldUp ? Report.DENIED : Report.ACCEPTED;
    }

    private PlanFormat format() throws IOException {
        if (format == null) {
            format = opener.get();
        }
        return format;
    }
}
