package io.etcdadmission.policy.custom;

import io.etcdadmission.policy.Check;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.Glob;
import io.etcdadmission.policy.PlannedWrite;
import io.etcdadmission.policy.Write;
import java.util.List;
import java.util.function.Consumer;

/**
 * Runs an expression on each etcd of a write.
 *
 * @param namespaces empty for all of them
 */
public record CustomCheck(Expression expression, List<Glob> namespaces, String message, String fix)
        implements Check.Finder<Write> {

    @Override
    public void findFaults(Write write, Consumer<Fault> report) {
        if (namespaces.isEmpty()
                || namespaces.stream()
                        .anyMatch(glob -> glob.matches(write.object().namespace()))) {
            Consumer<Fault> once = Check.withoutRepeats(report);
            Budget budget = new Budget(expression.tariff);
            for (PlannedWrite planned : write.allPlanned()) {
                new Evaluation(expression, write, planned, budget)
                        .run(message, fix)
                        .ifPresent(planned.doubtingItsBranch(once));
            }
        }
    }
}
