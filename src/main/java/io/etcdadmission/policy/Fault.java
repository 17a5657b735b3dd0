package io.etcdadmission.policy;

import io.etcdadmission.document.FieldPath;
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
 */
public record Fault(FieldPath field, String problem, Supplier<Advice> advice, List<?> inputs, Doubt doubt) {
    /**
     * Why a fault is not certain.
     *
     * @param reason follows "as" in the finding; empty when the fault is certain
     * @param isOfUnknown whether only an unknown release or value is in the way, which an explicit deny overrules
     */
    record Doubt(String reason, boolean isOfUnknown) {
        static final Doubt NONE = new Doubt("", false);
    }

    public Fault(Origin field, String problem, Supplier<String> fix, List<?> inputs) {
        this(FieldPath.of(field), problem, () -> Advice.of(fix.get()), inputs, Doubt.NONE);
    }

    public Fault(Origin field, String problem, String fix, List<?> inputs) {
        this(field, problem, () -> fix, inputs);
    }

    /** Creates a fault without inputs, which suits an absent field, or a change, as no stored object can have that. */
    public Fault(Origin field, String problem, String fix) {
        this(field, problem, fix, List.of());
    }

    /** Creates a fault whose advice a program may be able to follow. */
    public static Fault advised(Origin field, String problem, Supplier<Advice> advice, List<?> inputs) {
        return new Fault(FieldPath.of(field), problem, advice, inputs, Doubt.NONE);
    }

    public Supplier<String> fix() {
        return () -> advice.get().sentence();
    }

    /** The same fault with other advice, which is made from the sentence of its own. */
    public Fault withFix(UnaryOperator<String> other) {
        Supplier<Advice> reworded = () -> {
            Advice own = advice.get();
            return own.replacedBy(other.apply(own.sentence()));
        };
        return new Fault(field, problem, reworded, inputs, doubt);
    }

    /** The same fault with a reason to doubt it, which follows "as" in the finding. An empty reason changes nothing. */
    public Fault doubting(String reason) {
        boolean isSettled = reason.isEmpty() || (!isCertain() && !doubt.isOfUnknown);
        return isSettled ? this : new Fault(field, problem, advice, inputs, new Doubt(reason, false));
    }

    /** Like {@link #doubting}, for a doubt that comes only from an unknown release or value. Any other doubt wins. */
    public Fault doubtingUnknown(String reason) {
        return reason.isEmpty() || !isCertain()
                ? this
                : new Fault(field, problem, advice, inputs, new Doubt(reason, true));
    }

    boolean isCertain() {
        return doubt.reason.isEmpty();
    }

    /** What the rules about etcd may know of the field. */
    public Origin origin() {
        return field;
    }
}
