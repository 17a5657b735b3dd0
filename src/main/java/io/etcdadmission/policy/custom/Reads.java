package io.etcdadmission.policy.custom;

import dev.cel.common.ast.CelConstant;
import dev.cel.common.ast.CelExpr;
import dev.cel.common.ast.CelExpr.CelComprehension;
import dev.cel.common.ast.CelExpr.ExprKind.Kind;
import dev.cel.common.navigation.CelNavigableExpr;
import io.etcdadmission.policy.custom.Guard.Need;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds the longest reads in an expression, and the guards that they need. Both are keyed by the id of a node. */
record Reads(Map<Long, Read> byNode, Map<Long, Guard> guards) {

    /** What the macro {@code cel.bind} calls the variable of the loop that it expands to. */
    private static final String BIND_VARIABLE = "#unused";

    static Reads in(CelExpr root) {
        Reads reads = new Reads(new HashMap<>(), new HashMap<>());
        reads.collect(root, Read.VARIABLES, Need.VALUE);
        return reads;
    }

    private void collect(CelExpr node, Map<String, Read> scope, Need ofParent) {
        Need need = testsPresence(node) ? Need.PRESENCE : ofParent;
        Optional<Read> read = Read.of(node, scope);
        Optional<Lookup> lookup = Lookup.of(node);
        Optional<Read> flags = lookup.flatMap(found -> flagsAt(found.container(), scope));
        if (read.isPresent()) {
            byNode.put(node.id(), read.get());
            guards.put(node.id(), new Guard(read.get(), need, Optional.empty()));
        } else if (flags.isPresent()) {
            CelExpr key = lookup.orElseThrow().key();
            byNode.put(lookup.orElseThrow().container().id(), flags.get());
            guards.put(node.id(), new Guard(flags.get(), need, Optional.of(key.id())));
            collect(key, scope, Need.VALUE);
        } else if (node.getKind() == Kind.COMPREHENSION) {
            collectInLoop(node.comprehension(), scope);
        } else {
            CelNavigableExpr.fromExpr(node).children().forEach(child -> collect(child.expr(), scope, needOf(node)));
        }
    }

    private void collectInLoop(CelComprehension loop, Map<String, Read> scope) {
        Map<String, Read> inner = new HashMap<>(scope);
        inner.remove(loop.accuVar());
        Optional<Read> bound = Read.of(loop.accuInit(), scope);
        if (loop.iterVar().equals(BIND_VARIABLE) && bound.isPresent() && !testsPresence(loop.accuInit())) {
            // The name only abbreviates a path, so what counts is how much of it each use reads.
            inner.put(loop.accuVar(), bound.get());
            collect(loop.result(), inner, Need.VALUE);
            return;
        }
        Optional<Read> flags = flagsAt(loop.iterRange(), scope);
        if (flags.isPresent() && isAllOrExists(loop)) {
            // The flags out of sight count as one unknown term, which a flag in sight can still outweigh.
            byNode.put(loop.iterRange().id(), flags.get());
            guards.put(loop.accuInit().id(), new Guard(flags.get(), Need.NAMES, Optional.empty()));
        } else {
            collect(loop.iterRange(), scope, Need.NAMES);
            collect(loop.accuInit(), scope, Need.VALUE);
        }
        collect(loop.result(), inner, Need.VALUE);
        inner.remove(loop.iterVar());
        collect(loop.loopStep(), inner, Need.VALUE);
    }

    private static Optional<Read> flagsAt(CelExpr node, Map<String, Read> scope) {
        return Read.of(node, scope)
                .filter(read -> read.isOfPlan() && read.path().equals(List.of(PlanValue.FLAGS)));
    }

    private static boolean isAllOrExists(CelComprehension loop) {
        return List.of("_&&_", "_||_").contains(loop.loopStep().callOrDefault().function());
    }

    private static boolean testsPresence(CelExpr node) {
        return node.selectOrDefault().testOnly()
                || node.callOrDefault().function().equals("@in");
    }

    static boolean comparesWithNull(CelExpr node) {
        return List.of("_==_", "_!=_").contains(node.callOrDefault().function())
                && node.call().args().stream()
                        .anyMatch(operand -> operand.constantOrDefault().getKind() == CelConstant.Kind.NULL_VALUE);
    }

    /** How much of its operands a node looks at. */
    private static Need needOf(CelExpr node) {
        return switch (node.callOrDefault().function()) {
            case "size" -> Need.NAMES;
            case "hasValue" -> Need.PRESENCE;
            default -> comparesWithNull(node) ? Need.PRESENCE : Need.VALUE;
        };
    }
}
