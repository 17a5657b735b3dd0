package io.etcdadmission.policy.custom;

import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.ast.CelConstant;
import dev.cel.common.ast.CelMutableExpr;
import dev.cel.common.ast.CelMutableExpr.CelMutableCall;
import dev.cel.common.ast.CelMutableExpr.CelMutableList;
import dev.cel.common.ast.CelMutableExprConverter;
import dev.cel.common.navigation.CelNavigableMutableExpr;
import dev.cel.common.navigation.TraversalOrder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * An expression in which each {@link Guard} is a variable that is either true or one of CEL's unknowns.
 *
 * <p>CEL carries an unknown through every operator, and {@code &&} and {@code ||} treat it alike on both sides, which
 * they do not do for an exception. But only a variable can be unknown, and not a field or an entry of a map.
 */
final class GuardedTree {

    final CelAbstractSyntaxTree tree;
    final Map<String, Guard> guardsByVariable = new HashMap<>();

    private long latestId;

    GuardedTree(CelAbstractSyntaxTree checked, Map<Long, Guard> guards) {
        CelMutableExpr root = CelMutableExprConverter.fromCelExpr(checked.getExpr());
        List<CelMutableExpr> nodes = CelNavigableMutableExpr.fromExpr(root)
                .allNodes(TraversalOrder.POST_ORDER)
                .map(CelNavigableMutableExpr::expr)
                .toList();
        for (CelMutableExpr node : nodes) {
            Guard guard = guards.get(node.id());
            if (guard != null) {
                insert(guard, node);
            }
        }
        tree = CelAbstractSyntaxTree.newCheckedAst(
                CelMutableExprConverter.fromMutableExpr(root),
                checked.getSource(),
                checked.getReferenceMap(),
                checked.getTypeMap());
    }

    /** Whether the node is one that this class has added. The others keep their ids. */
    static boolean isAdded(long node) {
        return node < 0;
    }

    private void insert(Guard guard, CelMutableExpr node) {
        // No name that a user can write starts like this.
        String name = "@shown" + node.id();
        guardsByVariable.put(name, guard);
        CelMutableExpr variable = CelMutableExpr.ofIdent(--latestId, name);
        if (guard.computedKey().isEmpty()) {
            // variable ? node : false
            replace(node, CelMutableCall.create("_?_:_", variable, copyOf(node), constant(CelConstant.ofValue(false))));
        } else {
            // [key, variable][0], so that the key has been computed when the variable is asked for
            CelMutableExpr key = node.call().args().get(node.call().function().equals("@in") ? 0 : 1);
            CelMutableExpr both = CelMutableExpr.ofList(--latestId, CelMutableList.create(copyOf(key), variable));
            replace(key, CelMutableCall.create("_[_]", both, constant(CelConstant.ofValue(0L))));
        }
    }

    private void replace(CelMutableExpr node, CelMutableCall call) {
        node.setId(--latestId);
        node.setCall(call);
    }

    private static CelMutableExpr copyOf(CelMutableExpr node) {
        return CelMutableExpr.newInstance(node);
    }

    private CelMutableExpr constant(CelConstant value) {
        return CelMutableExpr.ofConstant(--latestId, value);
    }
}
