package io.etcdadmission.policy.custom;

import static java.util.Comparator.naturalOrder;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cel.common.ast.CelExpr;
import dev.cel.common.values.NullValue;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelUnknownSet;
import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Fields;
import io.etcdadmission.document.Related;
import io.etcdadmission.etcd.plan.Invocation;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.PlannedWrite;
import io.etcdadmission.policy.Write;
import io.etcdadmission.text.UserText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** One run of an expression on one etcd. It keeps what the expression reads, to say where a fault is. */
final class Evaluation {

    private final Expression expression;
    private final Write write;
    private final Invocation invocation;
    private final PlanValue etcd;
    private final Budget budget;

    // By node, with the one that was read last at the end. That one decided the result.
    private final Map<Long, Object> valuesRead = new LinkedHashMap<>();
    private final Map<Long, Object> latestKeys = new HashMap<>();

    // An unknown carries the place of its reason in this list.
    private final List<String> doubts = new ArrayList<>();

    Evaluation(Expression expression, Write write, PlannedWrite planned, Budget budget) {
        this.expression = expression;
        this.write = write;
        invocation = planned.plan().invocation();
        etcd = new PlanValue(write.form().name(), planned, expression.onlyFlags);
        this.budget = budget;
    }

    /** Returns the fault, unless the expression is true. */
    Optional<Fault> run(String message, String fix) {
        String failure;
        try {
            Object result = expression.program.trace(this::variable, this::observe);
            if (result instanceof Boolean isFine && !budget.isSpent()) {
                return isFine ? Optional.empty() : Optional.of(new Fault(field(), message, fix, inputs("")));
            }
            if (result instanceof CelUnknownSet unknown && !budget.isSpent()) {
                return Optional.of(notChecked(unknown, message));
            }
            failure = "its result is neither true nor false";
        } catch (CelEvaluationException e) {
            failure = String.valueOf(e.getMessage()).replaceFirst("^evaluation error[^ ]*(?: at \\S+)? ", "");
        }
        if (budget.isSpent()) {
            failure = "it takes more work than one rule may";
        }
        return Optional.of(new Fault(
                field(),
                message + " (the rule's expression failed: " + UserText.plain(failure) + ")",
                fix + ", or have the expression corrected in the policy file",
                inputs(failure)));
    }

    private Fault notChecked(CelUnknownSet unknown, String message) {
        // The first by the alphabet, so that the order of the operands does not choose it.
        String reason = unknown.unknownExprIds().stream()
                .map(place -> doubts.get(place.intValue()))
                .min(naturalOrder())
                .orElseThrow();
        Fault fault = new Fault(
                wholeDocument(),
                "this rule could not be checked",
                "make sure yourself that this does not apply: " + message,
                List.of(reason));
        // A scale request or a patch is only a part of the object, and no edit of it could show more.
        boolean isPartial = reason.equals(PlanValue.ONLY_A_SCALE)
                || (reason.equals(invocation.doubt()) && !invocation.isDoubtOfUnknown());
        return isPartial ? fault.doubting(reason) : fault.doubtingUnknown(reason);
    }

    private Optional<Object> variable(String name) {
        boolean hasOld = write.operation() == Write.Operation.UPDATE || write.operation() == Write.Operation.SCALE;
        return switch (name) {
            case Language.ETCD -> Optional.of(etcd);
            case Language.OBJECT -> Optional.of(new JsonValue(withNamespace(write.object()), true));
            case Language.OLD_OBJECT ->
                Optional.of(
                        hasOld
                                ? new JsonValue(withNamespace(write.stored()), expression.usesOldObjectWhole)
                                : NullValue.NULL_VALUE);
            default -> Optional.ofNullable(expression.guards.get(name)).map(this::trueOrUnknown);
        };
    }

    private Object trueOrUnknown(Guard guard) {
        String doubt = doubtOn(guard).orElse(null);
        if (doubt == null) {
            return true;
        }
        if (!doubts.contains(doubt)) {
            doubts.add(doubt);
        }
        return CelUnknownSet.create((long) doubts.indexOf(doubt));
    }

    private Optional<String> doubtOn(Guard guard) {
        Read read = guard.read();
        if (guard.computedKey().isPresent()) {
            return latestKeys.get(guard.computedKey().get()) instanceof String flag
                    ? etcd.doubtOn(List.of(PlanValue.FLAGS, flag), guard.need())
                    : Optional.empty();
        }
        if (read.isOfPlan()) {
            return etcd.doubtOn(read.path(), guard.need());
        }
        if (write.operation() != Write.Operation.SCALE) {
            return Optional.empty();
        }
        // What a scale request lacks may well be in the object.
        JsonNode value = withNamespace(read.isOfOldObject() ? write.stored() : write.object());
        for (String step : read.path()) {
            value = value.path(step);
        }
        boolean isShown = value.isObject() ? guard.need() == Guard.Need.PRESENCE : !value.isMissingNode();
        return isShown ? Optional.empty() : Optional.of(PlanValue.ONLY_A_SCALE);
    }

    /** A manifest may leave out the namespace, which the API server would fill in. */
    private JsonNode withNamespace(ClusterDocument document) {
        boolean lacksNamespace = write.form().kind().isInClusters()
                && document.text(Fields.NAMESPACE).isEmpty();
        ClusterDocument whole = lacksNamespace ? document.with(Fields.NAMESPACE, document.namespace()) : document;
        return Related.without(whole.written(FieldPath.ROOT));
    }

    private void observe(CelExpr node, Object result) {
        if (GuardedTree.isAdded(node.id())) {
            return;
        }
        budget.charge(node.id(), result);
        if (expression.computedKeys.contains(node.id())) {
            latestKeys.put(node.id(), result);
        }
        Read read = expression.reads.get(node.id());
        if (read != null && !read.isOfOldObject()) {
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
}
