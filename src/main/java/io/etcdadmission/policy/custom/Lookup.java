package io.etcdadmission.policy.custom;

import dev.cel.common.ast.CelExpr;
import java.util.List;
import java.util.Optional;

/** The operands of {@code container[key]}, of its optional forms, or of {@code key in container}. */
record Lookup(CelExpr container, CelExpr key, boolean isIn) {

    static Optional<Lookup> of(CelExpr node) {
        List<CelExpr> operands = node.callOrDefault().args();
        return switch (node.callOrDefault().function()) {
            case "_[_]", "_[?_]", "_?._" -> Optional.of(new Lookup(operands.get(0), operands.get(1), false));
            case "@in" -> Optional.of(new Lookup(operands.get(1), operands.get(0), true));
            default -> Optional.empty();
        };
    }
}
