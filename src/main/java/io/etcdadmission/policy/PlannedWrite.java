package io.etcdadmission.policy;

import io.etcdadmission.etcd.Configuration;
import io.etcdadmission.etcd.Release;
import io.etcdadmission.etcd.plan.Plan;
import io.etcdadmission.etcd.plan.Rollout;
import io.etcdadmission.policy.Write.Operation;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * A write as the rules about etcd see it: two plans, and no document.
 *
 * @param stored the plan before the write, or the same plan again when there is no earlier one
 */
public record PlannedWrite(Operation operation, Plan plan, Plan stored) {
    public static PlannedWrite creating(Plan plan) {
        return new PlannedWrite(Operation.CREATE, plan, plan);
    }

    /** The update that sends the stored cluster again without a change. */
    public PlannedWrite resend() {
        return new PlannedWrite(operation, stored, stored);
    }

    /** The same write, as if both plans stated that release. */
    public PlannedWrite on(Release release) {
        return new PlannedWrite(operation, plan.withRelease(release), stored.withRelease(release));
    }

    /** Whether the cluster exists already. */
    public boolean isOfStored() {
        return operation == Operation.UPDATE || operation == Operation.AUDIT;
    }

    /** Whether a member has been seen, which may then hold data. The status of a new object says nothing. */
    public boolean hasRun() {
        return isOfStored() && stored.observed().hasRun();
    }

    public boolean resizes() {
        return plan.members().count() > 0
                && plan.members().count() != stored.members().count();
    }

    /** The release that the members run now, or for a new cluster, will run. Empty when it is not known. */
    public Optional<Release> runningRelease() {
        return operation == Operation.CREATE
                ? plan.image().release()
                : stored.observed().release();
    }

    /** Whether new settings reach members that keep their old image. */
    public boolean keepsImage() {
        return plan.rollout().image() == Rollout.When.NEVER;
    }

    /** The release that would be started with the plan's flags. Empty when it is not known. */
    public Optional<Release> release() {
        return keepsImage() ? runningRelease() : plan.image().release();
    }

    /**
     * The plan's configuration. It assumes the likeliest release when the release is not known, so use it only for checks
     * that hold on every release.
     */
    public Configuration configuration() {
        return plan.invocation().on(release().orElseGet(plan.image()::likeliest));
    }

    /** The stored plan's configuration, on the same release as {@link #configuration}. */
    public Configuration storedConfiguration() {
        return stored.invocation().on(release().orElseGet(plan.image()::likeliest));
    }

    /** No fault is certain in a way of starting etcd that a script may never take. */
    public Consumer<Fault> doubtingItsBranch(Consumer<Fault> report) {
        return plan.invocation().mayNeverRun()
                ? fault -> report.accept(fault.doubting("the script may never start etcd in this way"))
                : report;
    }
}
