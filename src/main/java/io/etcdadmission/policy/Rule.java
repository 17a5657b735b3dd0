package io.etcdadmission.policy;

import io.etcdadmission.document.FieldPath;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A pure function with a stable id. Whether its faults deny or warn is decided outside it.
 *
 * @param id public and permanent: users search for it and configure by it
 */
public record Rule(String id, Severity severity, Scope scope, Check check) {
    /** The same rule with a form's own check. */
    public Rule withCheck(Check other) {
        return new Rule(id, severity, scope, other);
    }

    /** The same rule with other advice for each fault. The advice is worked out only if the fault is shown. */
    public Rule advising(BiFunction<Write, Fault, String> advice) {
        return withCheck(check.wrappedBy((write, report) ->
                check.findFaults(write, fault -> report.accept(fault.withFix(own -> advice.apply(write, fault))))));
    }

    /**
     * Whether the rule can never be switched off or waived. That holds for the type check, as other rules cannot judge
     * what the operator cannot decode.
     */
    public boolean isMandatory() {
        return scope == Scope.TYPES;
    }

    /** The same rule, which also reports what another check finds. */
    public Rule alsoFinding(Check more) {
        return withCheck(new Check(
                Stream.concat(check.parts().stream(), more.parts().stream()).toList(),
                Stream.concat(check.fields().stream(), more.fields().stream()).toList(),
                check.readsContext() || more.readsContext(),
                (write, report) -> {
                    check.findFaults(write, report);
                    more.findFaults(write, report);
                }));
    }

    public boolean isWaivable() {
        return !isMandatory() && scope.isServedByHooks();
    }

    /** Whether the rule finds a fault at one of these fields. */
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
