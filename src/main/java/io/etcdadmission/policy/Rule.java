package io.etcdadmission.policy;

import io.etcdadmission.cluster.FieldPath;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * A pure function with a stable id. Whether its faults deny or warn is decided outside it.
 *
 * @param id public and permanent: users search for it and configure by it
 * @param summary what the rule objects to, for the rule reference
 */
public record Rule(String id, Severity severity, Scope scope, String summary, Check check) {
    @FunctionalInterface
    public interface Check {
        /** Reports every fault, not only the first. */
        void findFaults(Write write, Consumer<Fault> report);
    }

    /** Other rules cannot judge what the operator cannot decode, so that check is never switched off or waived. */
    public boolean isMandatory() {
        return scope == Scope.TYPES;
    }

    /** The summary without its Markdown. */
    public String plainSummary() {
        return summary.replaceAll("\\[([^\\[\\]]+)]\\([^)]+\\)", "$1").replace("`", "");
    }

    public boolean isWaivable() {
        return !isMandatory() && scope.isServedByHooks();
    }

    /** Whether it finds a fault at one of these fields. */
    public boolean objectsTo(Write write, Predicate<FieldPath> fields) {
        AtomicBoolean found = new AtomicBoolean();
        findFaults(write, fault -> found.compareAndSet(false, fields.test(fault.field())));
        return found.get();
    }

    /** Leaves out faults at an ill-typed field, which reads as absent and would be judged for a value it lacks. */
    void findFaults(Write write, Consumer<Fault> report) {
        check.findFaults(write, fault -> {
            if (scope == Scope.TYPES || write.object().isReadable(fault.field())) {
                report.accept(fault);
            }
        });
    }
}
