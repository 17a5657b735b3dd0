package io.etcdadmission.policy.custom;

import com.google.re2j.Pattern;
import dev.cel.common.ast.CelExpr;
import dev.cel.common.ast.CelExpr.ExprKind.Kind;
import dev.cel.common.navigation.CelNavigableExpr;
import dev.cel.common.navigation.TraversalOrder;
import dev.cel.common.values.CelByteString;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;

/**
 * Bounds the work of one rule on one write. Each step costs the size of its result, so the limit does not depend on the
 * machine, and the webhook and the commands reach it alike.
 */
final class Budget {

    static final int MOST_ITERATIONS = 100_000;

    private static final long LIMIT = 1_000_000;
    private static final int CHARACTERS_PER_UNIT = 10;

    /** Their work or their result can grow with the product of their operands' sizes. */
    private static final Set<String> MULTIPLYING =
            Set.of("contains", "indexOf", "lastIndexOf", "replace", "split", "join", "matches");

    /**
     * How the steps of one expression are charged, by the ids of their nodes.
     *
     * @param accumulating the steps that carry a macro's growing result along without copying it
     * @param factors for each later operand of a multiplying function, its first operand
     * @param patterns what each pattern of {@code matches} compiles to, which can be far longer than its text
     */
    record Tariff(Set<Long> accumulating, Map<Long, Long> factors, Map<Long, Pattern> patterns) {

        static Tariff of(CelExpr root, Map<Long, Pattern> patterns) {
            Tariff tariff = new Tariff(new HashSet<>(), new HashMap<>(), patterns);
            CelNavigableExpr.fromExpr(root)
                    .allNodes(TraversalOrder.POST_ORDER)
                    .map(CelNavigableExpr::expr)
                    .forEach(tariff::add);
            return tariff;
        }

        private void add(CelExpr node) {
            // No name that a user can write starts like that of an accumulator.
            if (node.getKind() == Kind.IDENT && node.ident().name().startsWith("@")) {
                accumulating.add(node.id());
            } else if (node.getKind() == Kind.CALL) {
                List<Long> operands = Stream.concat(node.call().target().stream(), node.call().args().stream())
                        .map(CelExpr::id)
                        .toList();
                if (operands.stream().anyMatch(accumulating::contains)) {
                    accumulating.add(node.id());
                } else if (MULTIPLYING.contains(node.call().function())) {
                    operands.stream().skip(1).forEach(operand -> factors.put(operand, operands.get(0)));
                }
            }
        }
    }

    private final Tariff tariff;
    private final Map<Long, Long> latestSizes = new HashMap<>();
    private long left = LIMIT;

    Budget(Tariff tariff) {
        this.tariff = tariff;
    }

    /** Charges a step, and ends the evaluation once nothing is left. An operand is charged before its function runs. */
    void charge(long node, Object result) {
        long before = left--;
        Pattern pattern = tariff.patterns.get(node);
        if (pattern != null) {
            left -= pattern.programSize() / CHARACTERS_PER_UNIT;
        } else if (!tariff.accumulating.contains(node)) {
            chargeSize(result);
        }
        if (!tariff.factors.isEmpty() && !isSpent()) {
            long size = before - left;
            latestSizes.put(node, size);
            left -= latestSizes.getOrDefault(tariff.factors.get(node), 0L) * size * CHARACTERS_PER_UNIT;
        }
        if (isSpent()) {
            throw new CancellationException();
        }
    }

    boolean isSpent() {
        return left < 0;
    }

    private void chargeSize(Object value) {
        if (value instanceof String text) {
            left -= text.length() / CHARACTERS_PER_UNIT;
        } else if (value instanceof CelByteString bytes) {
            left -= bytes.size() / CHARACTERS_PER_UNIT;
        } else if (value instanceof Optional<?> optional) {
            optional.ifPresent(this::chargeSize);
        } else if (value instanceof Map<?, ?> map) {
            chargeSize(map.keySet());
            chargeSize(map.values());
        } else if (value instanceof Collection<?> entries) {
            for (Iterator<?> rest = entries.iterator(); rest.hasNext() && !isSpent(); left--) {
                chargeSize(rest.next());
            }
        }
    }
}
