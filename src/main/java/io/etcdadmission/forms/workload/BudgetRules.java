package io.etcdadmission.forms.workload;

import static io.etcdadmission.policy.Scope.MANIFEST;
import static io.etcdadmission.policy.Severity.ADVISORY;

import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Related;
import io.etcdadmission.etcd.Advice;
import io.etcdadmission.etcd.Change;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.Rule;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Weighs the PodDisruptionBudgets that select a StatefulSet's pods against its quorum. */
final class BudgetRules {
    static final Rule DISRUPTION_BUDGET =
            new Rule("disruption-budget", ADVISORY, MANIFEST, ContainerWrite.onFirstStart(BudgetRules::budget));

    private static final Pattern AMOUNT = Pattern.compile("(\\d{1,6})(%?)");

    private BudgetRules() {}

    private static void budget(ContainerWrite write, Consumer<Fault> report) {
        Workload workload = write.container().workload();
        List<FieldPath> specs = workload.document()
                .written(Related.BUDGETS)
                .propertyStream()
                .filter(budget -> workload.pods().mayMatch(budget.getValue().at("/spec/selector")))
                .map(budget -> Related.BUDGETS.key(budget.getKey()).field("spec"))
                .toList();
        int pods = workload.replicas();
        if (specs.size() > 1) {
            report.accept(new Fault(
                    specs.get(1).field("selector"),
                    "Kubernetes evicts no pod that two budgets select, so every drain is blocked",
                    "keep one budget for these pods"));
        } else if (specs.size() == 1
                && pods > 0
                && write.container().plan().members().voters() == pods) {
            FieldPath limit = specs.get(0)
                    .field(
                            workload.document().written(specs.get(0)).has("minAvailable")
                                    ? "minAvailable"
                                    : "maxUnavailable");
            Matcher amount = AMOUNT.matcher(workload.document().written(limit).asText());
            if (amount.matches()) {
                // Kubernetes rounds a percentage up, in both fields.
                int count = amount.group(2).isEmpty()
                        ? Integer.parseInt(amount.group(1))
                        : (Integer.parseInt(amount.group(1)) * pods + 99) / 100;
                faultOf(limit, Math.min(pods, limit.leaf().equals("minAvailable") ? pods - count : count), pods)
                        .ifPresent(report);
            }
        }
    }

    private static Optional<Fault> faultOf(FieldPath limit, int evictions, int pods) {
        int spare = (pods - 1) / 2;
        int right = limit.leaf().equals("minAvailable") ? pods - spare : spare;
        Supplier<Advice> advice = () -> spare == 0
                ? Advice.of("run 3 members, or remove the budget")
                : Advice.guess("write " + right, new Change.FieldValue(limit, right));
        if (evictions <= 0) {
            return Optional.of(Fault.advised(
                    limit,
                    "this lets no pod be evicted, so every drain of a member's node is blocked",
                    advice,
                    List.of(pods)));
        }
        return Optional.of(Fault.advised(
                        limit,
                        "this lets " + evictions + " of " + pods
                                + " members be evicted at once, which loses the quorum",
                        advice,
                        List.of(pods, evictions)))
                .filter(any -> spare > 0 && evictions > spare);
    }
}
