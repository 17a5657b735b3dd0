package io.etcdadmission.policy;

import io.etcdadmission.document.FieldPath;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * A function that finds faults, with what it reads of the new object. It may be skipped for an update that changes
 * none of that. Any check may read the stored object, the name and the namespace, and its advice may read everything.
 */
public record Check(List<PlanPart> parts, List<FieldPath> fields, boolean readsContext, Finder<Write> finder) {
    @FunctionalInterface
    public interface Finder<W> {
        /** Reports every fault, not only the first. */
        void findFaults(W write, Consumer<Fault> report);

        default List<Fault> faultsIn(W write) {
            List<Fault> faults = new ArrayList<>();
            findFaults(write, faults::add);
            return faults;
        }
    }

    /** A check on each etcd of a write. It sees no document, and so works for every form. */
    public static Check onPlan(Finder<PlannedWrite> finder, PlanPart... parts) {
        boolean readsSettings = List.of(parts).contains(PlanPart.SETTINGS);
        return new Check(List.of(parts), List.of(), false, (write, report) -> {
            List<PlannedWrite> all = write.allPlanned();
            Consumer<Fault> once = all.size() == 1 ? report : withoutRepeats(report);
            all.forEach(planned -> finder.findFaults(planned, readsSettings ? planned.doubtingItsBranch(once) : once));
        });
    }

    /** A check on the document itself, which reads these fields and what is below them. */
    public static Check onFields(Finder<Write> finder, FieldPath... fields) {
        return new Check(List.of(), List.of(fields), false, finder);
    }

    public Check alsoReading(FieldPath... more) {
        return new Check(parts, Stream.concat(fields.stream(), Stream.of(more)).toList(), readsContext, finder);
    }

    /** The same check, for a finder that looks at the write's {@link Context}. It is never skipped. */
    public Check withContext() {
        return new Check(parts, fields, true, finder);
    }

    /** The same check with a finder that wraps this one's, and reads no more than that. */
    public Check wrappedBy(Finder<Write> wrapper) {
        return new Check(parts, fields, readsContext, wrapper);
    }

    public void findFaults(Write write, Consumer<Fault> report) {
        finder.findFaults(write, report);
    }

    /** Several etcds in one document may share a field, such as the number of replicas. */
    public static Consumer<Fault> withoutRepeats(Consumer<Fault> report) {
        Set<String> seen = new TreeSet<>();
        return fault -> {
            if (seen.add(fault.field() + " " + fault.problem())) {
                report.accept(fault);
            }
        };
    }
}
