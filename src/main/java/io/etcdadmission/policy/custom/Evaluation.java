package io.etcdadmission.policy.custom;

import static java.util.Objects.requireNonNull;

import dev.cel.common.ast.CelExpr;
import dev.cel.common.values.NullValue;
import dev.cel.runtime.CelEvaluationException;
import io.etcdadmission.cluster.ClusterDocument;
import io.etcdadmission.cluster.FieldPath;
import io.etcdadmission.cluster.Fields;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.PlannedWrite;
import io.etcdadmission.policy.Write;
import io.etcdadmission.text.UserText;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** One run of an expression on one etcd. It keeps what the expression reads, to say where a fault is. */
final class Evaluation {

    private final Expression expression;
    private final Write write;
    private final PlanValue etcd;
    private final Budget budget;

    // By node, with the one that was read last at the end. That one decided the result.
    private final Map<Long, Object> valuesRead = new LinkedHashMap<>();

    Evaluation(Expression expression, Write write, PlannedWrite planned) {
        this.expression = expression;
        this.write = write;
        etcd = new PlanValue(write.form().name(), planned, expression.onlyFlags);
        budget = new Budget(expression.tariff);
    }

    /** Returns the fault, unless the expression is true. */
    Optional<Fault> run(String message, String fix) {
        String failure;
        try {
            Object result = expression.program.trace(this::variable, this::observe);
            if (result instanceof Boolean isFine && !budget.isSpent()) {
                return isFine
                        ? Optional.empty()
                        : Optional.of(new Fault(field(), message, fix, inputs("")).doubting(doubt()));
            }
            failure = "its result is neither true nor false";
        } catch (CelEvaluationException e) {
            NotKnown unknown = ExceptionUtils.throwableOfType(e, NotKnown.class);
            if (unknown != null && !budget.isSpent()) {
                String reason = String.valueOf(unknown.getMessage());
                return Optional.of(new Fault(
                                wholeDocument(),
                                "this rule could not be checked",
                                "make sure yourself that this does not apply: " + message,
                                List.of(reason))
                        .doubting(reason));
            }
            failure = String.valueOf(e.getMessage()).replaceFirst("^evaluation error[^ ]*(?: at \\S+)? ", "");
        }
        if (budget.isSpent()) {
            failure = "it takes more work than one rule may";
        }
        return Optional.of(new Fault(
                        field(),
                        message + " (the rule's expression failed: " + UserText.plain(failure) + ")",
                        fix + ", or have the expression corrected in the policy file",
                        inputs(failure))
                .doubting(doubt()));
    }

    private Optional<Object> variable(String name) {
        boolean hasOld = write.operation() == Write.Operation.UPDATE || write.operation() == Write.Operation.SCALE;
        return switch (name) {
            case Language.ETCD -> Optional.of(etcd);
            case Language.OBJECT -> Optional.of(valueOf(write.object(), true));
            case Language.OLD_OBJECT ->
                Optional.of(hasOld ? valueOf(write.stored(), expression.usesOldObjectWhole) : NullValue.NULL_VALUE);
            default -> Optional.empty();
        };
    }

    /** A manifest may leave out the namespace, which the API server would fill in. */
    private JsonValue valueOf(ClusterDocument document, boolean isUsedWhole) {
        boolean lacksNamespace = write.form().kind().isInClusters()
                && document.text(Fields.NAMESPACE).isEmpty();
        ClusterDocument whole = lacksNamespace ? document.with(Fields.NAMESPACE, document.namespace()) : document;
        return new JsonValue(whole.written(FieldPath.ROOT), write.operation() == Write.Operation.SCALE, isUsedWhole);
    }

    private void observe(CelExpr node, Object result) {
        budget.charge(node.id(), result);
        if (expression.reads.containsKey(node.id())) {
            valuesRead.remove(node.id());
            valuesRead.put(node.id(), result);
        }
    }

    private Stream<Read> reads() {
        return valuesRead.keySet().stream().map(expression.reads::get);
    }

    private List<Object> inputs(String failure) {
        List<Object> inputs = new ArrayList<>(List.of(failure));
        new TreeMap<>(valuesRead).forEach((node, value) -> {
            if (requireNonNull(expression.reads.get(node)).isInput()) {
                inputs.add(List.of(node, value));
            }
        });
        return inputs;
    }

    private FieldPath field() {
        return reads().map(read -> read.isOfPlan() ? FieldPath.of(etcd.originOf(read.path())) : read.field())
                .filter(field -> !field.equals(FieldPath.ROOT))
                .reduce((earlier, later) -> later)
                .orElseGet(this::wholeDocument);
    }

    private FieldPath wholeDocument() {
        return write.form().kind().isInClusters() ? Fields.SPEC : FieldPath.ROOT;
    }

    private String doubt() {
        return reads().filter(Read::isOfPlan)
                .map(read -> etcd.doubtOn(read.path()))
                .filter(doubt -> !doubt.isEmpty())
                .findFirst()
                .orElse("");
    }
}
