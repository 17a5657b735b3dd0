package io.etcdadmission.report;

/** The output of one run of upgrade. */
public final class PlanReport extends RunOutput<PlannedCluster, FleetTable> {
    private final FleetTable fleet = new FleetTable();
    private boolean isAnyBlocked;

    public PlanReport(Console console, boolean isJson, boolean isLive) {
        super(console, () -> isJson ? new PlanJson(new JsonResults(console.out())) : new PlanText(console, isLive));
    }

    public void add(PlannedCluster cluster) {
        fleet.add(cluster);
        isAnyBlocked |= cluster.holdsUpTheRun();
        fleet.unread += cluster.about().unread().isPresent() ? 1 : 0;
        write(cluster);
    }

    /** Adds an unread etcd that is of no form, and so has no plan. */
    public void add(Unread etcd) {
        fleet.unread++;
        if (etcd.failsTheRun()) {
            fail(etcd.asFailure());
        } else {
            note(etcd.asFailure().toString());
        }
    }

    public void note(String message) {
        console.tell(message);
    }

    public boolean isEmpty() {
        return !hasBegun() && failures.isEmpty() && fleet.unread == 0;
    }

    public boolean isAnyBlocked() {
        return isAnyBlocked;
    }

    /** Ends the output, and returns the exit code. If nothing was planned, the errors are all that is printed. */
    public int finish(boolean isHeldUp) {
        if (hasBegun() || fleet.unread > 0) {
            writeSummary(fleet);
        }
        return exitCode(isHeldUp);
    }
}
