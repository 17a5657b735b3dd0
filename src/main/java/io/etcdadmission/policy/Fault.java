package io.etcdadmission.policy;

import io.etcdadmission.cluster.FieldPath;
import io.etcdadmission.compatibility.Internal;
import io.etcdadmission.etcd.Advice;
import io.etcdadmission.etcd.Origin;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * What a rule reports. Users' values enter the two texts only through {@code UserText}.
 *
 * @param advice asked for only if the fault is shown, as a suggestion can be costly to find
 * @param inputs every value that the rule read to find it. A stored fault is tolerated while these stay equal, so
 *     they leave out list positions and spellings that mean the same.
 * @param doubt why the fault is not certain, so that it may only warn; empty when it is certain
 */
public record Fault(
        FieldPath field,
        String problem,
        @Internal Supplier<Advice> advice,
        List<?> inputs,
        @Internal String doubt) {
    @Internal
    public Fault {}

    public Fault(FieldPath field, String problem, Supplier<String> fix, List<?> inputs) {
        this(field, problem, () -> Advice.of(fix.get()), inputs, "");
    }

    public Fault(FieldPath field, String problem, String fix, List<?> inputs) {
        this(field, problem, () -> fix, inputs);
    }

    /**
     * Creates a fault without inputs. This suits a fault about an absent field, or a fault in a change, which no stored
     * object can have.
     */
    public Fault(FieldPath field, String problem, String fix) {
        this(field, problem, fix, List.of());
    }

    @Internal
    public Fault(Origin field, String problem, Supplier<String> fix, List<?> inputs) {
        this(FieldPath.of(field), problem, fix, inputs);
    }

    @Internal
    public Fault(Origin field, String problem, String fix, List<?> inputs) {
        this(FieldPath.of(field), problem, fix, inputs);
    }

    @Internal
    public Fault(Origin field, String problem, String fix) {
        this(FieldPath.of(field), problem, fix);
    }

    /** Creates a fault whose advice a program may be able to follow. */
    @Internal
    public static Fault advised(Origin field, String problem, Supplier<Advice> advice, List<?> inputs) {
        return new Fault(FieldPath.of(field), problem, advice, inputs, "");
    }

    public Supplier<String> fix() {
        return () -> advice.get().sentence();
    }

    /** The same fault with other advice, which is made from the sentence of its own. */
    @Internal
    public Fault withFix(UnaryOperator<String> other) {
        Supplier<Advice> reworded = () -> {
            Advice own = advice.get();
            return own.replacedBy(other.apply(own.sentence()));
        };
        return new Fault(field, problem, reworded, inputs, doubt);
    }

    /** The same fault with a reason to doubt it, which follows "as" in the finding. An empty reason changes nothing. */
    @Internal
    public Fault doubting(String reason) {
        return reason.isEmpty() || !isCertain() ? this : new Fault(field, problem, advice, inputs, reason);
    }

    @Internal
    public boolean isCertain() {
        return doubt.isEmpty();
    }

    /** What the rules about etcd may know of the field. */
    @Internal
    public Origin origin() {
        return field;
    }
}
