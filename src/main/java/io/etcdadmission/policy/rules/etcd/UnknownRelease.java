package io.etcdadmission.policy.rules.etcd;

import io.etcdadmission.etcd.Origin;
import io.etcdadmission.etcd.Release;
import io.etcdadmission.etcd.plan.Image;
import io.etcdadmission.etcd.plan.Invocation;
import io.etcdadmission.policy.Check;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.PlanPart;
import io.etcdadmission.policy.PlannedWrite;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.lang3.ArrayUtils;

/** Adapts a check on etcd's settings to a plan that does not know its release. */
final class UnknownRelease {
    private UnknownRelease() {}

    /**
     * For a rule that denies. A fault on the likeliest release is certain only if its field stops every other release
     * too, for whatever reason.
     */
    static Check toDeny(Check.Finder<PlannedWrite> check, PlanPart... more) {
        Check.Finder<PlannedWrite> onEachRelease = (write, report) -> {
            String doubt = write.plan().invocation().doubt();
            List<Release> candidates = write.plan().image().candidates();
            if (candidates.isEmpty()) {
                check.findFaults(write, doubt.isEmpty() ? report : fault -> report.accept(doubting(fault, write)));
                return;
            }
            List<Fault> faults = check.faultsIn(write.on(candidates.get(0)));
            Set<Origin> fatal = fieldsOf(faults);
            for (int i = 1; i < candidates.size() && !fatal.isEmpty(); i++) {
                PlannedWrite other = write.on(candidates.get(i));
                Set<Origin> fields = fieldsOf(check.faultsIn(other));
                if (!fields.containsAll(fatal)) {
                    fields.addAll(fieldsOf(StartFailures.in(other)));
                    fatal.retainAll(fields);
                }
            }
            faults.forEach(fault -> report.accept(doubting(
                    fault.doubtingUnknown(
                            fatal.contains(fault.origin())
                                    ? ""
                                    : "the release is not known, and another may accept it"),
                    write)));
        };
        // These are what StartFailures reads.
        return Check.onPlan(
                onEachRelease,
                ArrayUtils.addAll(more, PlanPart.SETTINGS, PlanPart.MEMBERS, PlanPart.LIMITS, PlanPart.VOLUME));
    }

    /** For a rule that warns. It reports only what holds on every recent release, as anything else would be noise. */
    static Check toWarn(Check.Finder<PlannedWrite> check) {
        Check.Finder<PlannedWrite> onEachRelease = (write, report) -> {
            List<Release> candidates = write.plan().image().candidates();
            if (candidates.isEmpty()) {
                check.findFaults(write, report);
                return;
            }
            List<Fault> faults = check.faultsIn(write.on(candidates.get(0)));
            for (int i = 0; i < Image.RECENT.size() && !faults.isEmpty(); i++) {
                Set<Origin> fields = fieldsOf(check.faultsIn(write.on(Image.RECENT.get(i))));
                faults.removeIf(fault -> !fields.contains(fault.origin()));
            }
            faults.forEach(report);
        };
        return Check.onPlan(onEachRelease, PlanPart.SETTINGS);
    }

    private static Fault doubting(Fault fault, PlannedWrite write) {
        Invocation invocation = write.plan().invocation();
        return invocation.isDoubtOfUnknown()
                ? fault.doubtingUnknown(invocation.doubt())
                : fault.doubting(invocation.doubt());
    }

    private static Set<Origin> fieldsOf(List<Fault> faults) {
        return faults.stream().map(Fault::origin).collect(Collectors.toCollection(HashSet::new));
    }
}
