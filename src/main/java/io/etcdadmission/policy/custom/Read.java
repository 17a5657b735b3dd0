package io.etcdadmission.policy.custom;

import dev.cel.common.ast.CelConstant;
import dev.cel.common.ast.CelExpr;
import dev.cel.common.ast.CelExpr.ExprKind.Kind;
import dev.cel.common.navigation.CelNavigableExpr;
import io.etcdadmission.cluster.FieldPath;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * A part of an expression that reads one value of the new object or its plan, such as {@code etcd.flags["name"]}. The
 * values of these are a fault's inputs, and their paths tell its field.
 */
record Read(String variable, List<String> path, FieldPath field) {

    /** Finds the longest reads, by the id of their node. */
    static Map<Long, Read> allIn(CelExpr root) {
        Map<Long, Read> reads = new HashMap<>();
        collect(root, reads);
        return reads;
    }

    private static void collect(CelExpr node, Map<Long, Read> reads) {
        of(node).ifPresentOrElse(
                        read -> reads.put(node.id(), read),
                        () -> CelNavigableExpr.fromExpr(node)
                                .children()
                                .map(CelNavigableExpr::expr)
                                .forEach(child -> collect(child, reads)));
    }

    private static Optional<Read> of(CelExpr node) {
        return switch (node.getKind()) {
            case IDENT ->
                Optional.of(node.ident().name())
                        .filter(List.of(Language.OBJECT, Language.ETCD)::contains)
                        .map(name -> new Read(name, List.of(), FieldPath.ROOT));
            case SELECT ->
                of(node.select().operand())
                        .map(read -> read.member(node.select().field()));
            case CALL -> {
                List<CelExpr> operands = node.call().args();
                yield switch (node.call().function()) {
                    case "_[_]", "_[?_]", "_?._" -> below(operands.get(0), operands.get(1));
                    case "@in" -> below(operands.get(1), operands.get(0)).map(Read::withoutEntry);
                    default -> Optional.empty();
                };
            }
            default -> Optional.empty();
        };
    }

    private static Optional<Read> below(CelExpr container, CelExpr key) {
        if (key.getKind() != Kind.CONSTANT) {
            return Optional.empty();
        }
        CelConstant constant = key.constant();
        return of(container).flatMap(read -> switch (constant.getKind()) {
            case STRING_VALUE -> Optional.of(read.member(constant.stringValue()));
            case INT64_VALUE ->
                Optional.of(
                        read.then(Long.toString(constant.int64Value()), read.field.index((int) constant.int64Value())));
            default -> Optional.empty();
        });
    }

    /** Kubernetes prints the keys of these maps in brackets. */
    private Read member(String name) {
        boolean isKey = List.of("labels", "annotations", "limits", "requests").contains(field.leaf())
                || !StringUtils.isAlphanumeric(name);
        return then(name, isKey ? field.key(name) : field.field(name));
    }

    private Read then(String step, FieldPath longer) {
        return new Read(variable, Stream.concat(path.stream(), Stream.of(step)).toList(), longer);
    }

    /** What {@code in} looks into may be a list, where its left side names no field. */
    private Read withoutEntry() {
        return new Read(variable, path, field.parent());
    }

    boolean isOfPlan() {
        return variable.equals(Language.ETCD);
    }

    /** The whole object and its metadata differ in every write, so as inputs they would leave no fault tolerated. */
    boolean isInput() {
        return !path.isEmpty() && !path.equals(List.of("metadata"));
    }
}
