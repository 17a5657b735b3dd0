package io.etcdadmission.policy.kubernetes;

import io.etcdadmission.document.FieldPath;
import io.etcdadmission.policy.Fault;
import io.fabric8.kubernetes.api.model.LabelSelector;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Labels, and selectors of them. */
final class Labels {
    private static final List<String> WITH_VALUES = List.of("In", "NotIn");
    private static final List<String> OPERATORS = List.of("In", "NotIn", "Exists", "DoesNotExist");

    private Labels() {}

    static void checkSelector(FieldPath field, @Nullable LabelSelector selector, Consumer<Fault> report) {
        if (selector == null) {
            return;
        }
        selector.getMatchLabels().forEach((key, value) -> check(field.field("matchLabels"), key, value, report));
        Checks.forEach(field.field("matchExpressions"), selector.getMatchExpressions(), (at, expression) -> {
            Syntax.QUALIFIED_NAME.require(at.field("key"), expression.getKey(), report);
            if (Checks.requireOneOf(at.field("operator"), expression.getOperator(), OPERATORS, report)) {
                checkValueCount(at, expression.getOperator(), expression.getValues(), report);
            }
            checkValues(at, expression.getValues(), report);
        });
    }

    /** Checks the number of values for In, NotIn, Exists or DoesNotExist, the operators that all selectors have. */
    static void checkValueCount(FieldPath expression, String operator, List<String> values, Consumer<Fault> report) {
        if (WITH_VALUES.contains(operator) == values.isEmpty()) {
            report.accept(new Fault(
                    expression.field("values"),
                    "operator " + operator + (values.isEmpty() ? " needs values" : " takes no values"),
                    values.isEmpty() ? "add one, or use Exists or DoesNotExist" : "remove them, or use In or NotIn",
                    List.of(operator, values)));
        }
    }

    static void checkValues(FieldPath expression, List<String> values, Consumer<Fault> report) {
        Checks.forEach(
                expression.field("values"), values, (at, value) -> Syntax.LABEL_VALUE.require(at, value, report));
    }

    static void check(FieldPath labels, String key, String value, Consumer<Fault> report) {
        Syntax.QUALIFIED_NAME.require(labels.key(key), key, report);
        Syntax.LABEL_VALUE.require(labels.key(key), value, report);
    }
}
