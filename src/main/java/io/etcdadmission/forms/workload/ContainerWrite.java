package io.etcdadmission.forms.workload;

import io.etcdadmission.document.Fields;
import io.etcdadmission.document.Related;
import io.etcdadmission.forms.container.DataPlace;
import io.etcdadmission.policy.Check;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.PlannedWrite;
import io.etcdadmission.policy.Write;
import io.etcdadmission.policy.rules.etcd.StartFailures;
import java.util.function.Consumer;

/**
 * A write as it concerns one container that runs etcd.
 *
 * @param stored the container before the write, or the same one again when there is no earlier one
 */
record ContainerWrite(Write.Operation operation, EtcdContainer container, EtcdContainer stored) {
    /** Runs a check on each way in which a container starts etcd, beside the stored one. */
    static Check onEach(Check.Finder<ContainerWrite> check) {
        Check.Finder<Write> onEach = (write, report) -> {
            WorkloadForm form = (WorkloadForm) write.form();
            Consumer<Fault> once = Check.withoutRepeats(report);
            Write.forEachPair(
                    form.workload(write.object()).containers(),
                    form.workload(write.stored()).containers(),
                    (container, stored) -> {
                        ContainerWrite one = new ContainerWrite(write.operation(), container, stored);
                        check.findFaults(one, one.planned().doubtingItsBranch(once));
                    });
        };
        return Check.onFields(onEach, Fields.SPEC, Related.ALL);
    }

    /** Runs a check once for each container, on the first start of its first pod. */
    static Check onFirstStart(Check.Finder<ContainerWrite> check) {
        return onEach((write, report) -> {
            if (write.container.start().key().isEmpty()) {
                check.findFaults(write, report);
            }
        });
    }

    PlannedWrite planned() {
        return new PlannedWrite(operation, container.plan(), stored.plan());
    }

    boolean isOfStored() {
        return planned().isOfStored();
    }

    /** Whether the stored container certainly does not run etcd, so that a change cannot make things worse. */
    boolean isRepair() {
        return stored.command().lacksProgram()
                || stored.data().storage() == DataPlace.Storage.READ_ONLY
                || StartFailures.hasAny(planned().resend());
    }

    /** Why the container may not do what its settings say, or empty. */
    String doubt() {
        return !container.start().isRead()
                ? "a script starts etcd"
                : container.plan().invocation().doubt();
    }
}
