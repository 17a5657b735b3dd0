package io.etcdadmission.policy.kubernetes;

import static io.etcdadmission.policy.kubernetes.Checks.text;
import static java.util.Objects.requireNonNullElse;

import io.etcdadmission.document.FieldPath;
import io.etcdadmission.policy.Fault;
import io.fabric8.kubernetes.api.model.Toleration;
import io.fabric8.kubernetes.api.model.TopologySpreadConstraint;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** A Pod's tolerations and spread constraints. */
public final class Scheduling {
    private static final String EXISTS = "Exists";
    private static final String NO_EXECUTE = "NoExecute";
    private static final List<String> EFFECTS = List.of("NoSchedule", "PreferNoSchedule", NO_EXECUTE);
    private static final List<String> WHEN_UNSATISFIABLE = List.of("DoNotSchedule", "ScheduleAnyway");

    private Scheduling() {}

    static void checkToleration(FieldPath field, Toleration toleration, Consumer<Fault> report) {
        String key = text(toleration.getKey());
        String operator = text(toleration.getOperator());
        String value = text(toleration.getValue());
        String effect = text(toleration.getEffect());
        if (!key.isEmpty()) {
            Syntax.QUALIFIED_NAME.require(field.field("key"), key, report);
        }
        if (operator.equals(EXISTS)) {
            if (!value.isEmpty()) {
                report.accept(new Fault(
                        field.field("value"),
                        "is set, but the operator Exists takes no value",
                        "remove it, or use Equal",
                        List.of(value)));
            }
        } else if (operator.isEmpty()
                || Checks.requireOneOf(field.field("operator"), operator, List.of("Equal", EXISTS), report)) {
            if (key.isEmpty()) {
                report.accept(new Fault(field.field("key"), "is required", "add one, or use the operator Exists"));
            }
            Syntax.LABEL_VALUE.require(field.field("value"), value, report);
        }
        boolean isEffect = effect.isEmpty() || Checks.requireOneOf(field.field("effect"), effect, EFFECTS, report);
        if (isEffect && toleration.getTolerationSeconds() != null && !effect.equals(NO_EXECUTE)) {
            report.accept(new Fault(
                    field.field("tolerationSeconds"),
                    "is only allowed with the effect NoExecute",
                    "remove it, or use that effect",
                    List.of(effect)));
        }
    }

    public static void checkSpread(FieldPath list, List<TopologySpreadConstraint> constraints, Consumer<Fault> report) {
        // The keys are strings, as a hash set of lists takes quadratic time when their hashes collide.
        Set<String> seen = new HashSet<>();
        Checks.forEach(list, constraints, (field, constraint) -> {
            int skew = requireNonNullElse(constraint.getMaxSkew(), 0);
            if (skew < 1) {
                String problem = constraint.getMaxSkew() == null ? "is required" : skew + " is below 1";
                report.accept(new Fault(field.field("maxSkew"), problem, "use 1 or more", List.of(skew)));
            }
            String key = text(constraint.getTopologyKey());
            String when = text(constraint.getWhenUnsatisfiable());
            Checks.requireOneOf(field.field("whenUnsatisfiable"), when, WHEN_UNSATISFIABLE, report);
            if (key.isEmpty()) {
                report.accept(missingTopologyKey(field));
            } else if (!seen.add(when + " " + key)) {
                report.accept(new Fault(
                        field,
                        "repeats an earlier constraint's topologyKey and whenUnsatisfiable",
                        "keep one of them",
                        List.of(key, when)));
            }
            Labels.checkSelector(field.field("labelSelector"), constraint.getLabelSelector(), report);
        });
    }

    static Fault missingTopologyKey(FieldPath parent) {
        return new Fault(
                parent.field("topologyKey"), "is required", "name a node label, such as kubernetes.io/hostname");
    }
}
