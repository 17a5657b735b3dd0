package io.etcdadmission.forms.workload;

import io.etcdadmission.document.Fields;
import io.etcdadmission.policy.Check;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.PlannedWrite;
import io.etcdadmission.policy.Write;
import io.etcdadmission.policy.rules.etcd.StartFailures;
import java.util.List;
import java.util.function.Consumer;

/**
 * A write as it concerns one container that runs etcd.
 *
 * @param stored the container before the write, or the same one again when there is no earlier one
 */
record ContainerWrite(Write.Operation operation, EtcdContainer container, EtcdContainer stored) {
    /** Runs a check on each container, beside the stored one of the same name. A lone container may be renamed. */
    static Check onEach(Check.Finder<ContainerWrite> check) {
        Check.Finder<Write> onEach = (write, report) -> {
            WorkloadForm form = (WorkloadForm) write.form();
            List<EtcdContainer> containers = form.workload(write.object()).containers();
            List<EtcdContainer> before = form.workload(write.stored()).containers();
            boolean isAlone = containers.size() == 1 && before.size() == 1;
            Consumer<Fault> once = Check.withoutRepeats(report);
            for (EtcdContainer container : containers) {
                EtcdContainer stored = before.stream()
                        .filter(other -> isAlone || other.name().equals(container.name()))
                        .findFirst()
                        .orElse(container);
                check.findFaults(new ContainerWrite(write.operation(), container, stored), once);
            }
        };
        return Check.onFields(onEach, Fields.SPEC);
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
        return container.command().start() == Command.Start.SCRIPT
                ? "a script starts etcd"
                : container.plan().invocation().doubt();
    }
}
