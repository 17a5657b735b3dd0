package io.etcdadmission.policy.custom;

import static java.util.stream.Collectors.toUnmodifiableMap;

import dev.cel.common.ast.CelConstant;
import dev.cel.common.ast.CelExpr;
import dev.cel.common.ast.CelExpr.ExprKind.Kind;
import io.etcdadmission.document.FieldPath;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * A part of an expression that reads one value of an object or of the plan, such as {@code etcd.flags["name"]}. The
 * values of those on the new object and the plan are a fault's inputs, and their paths tell its field.
 */
record Read(String variable, List<String> path, FieldPath field) {

    static final Map<String, Read> VARIABLES = Stream.of(Language.OBJECT, Language.OLD_OBJECT, Language.ETCD)
            .collect(toUnmodifiableMap(name -> name, name -> new Read(name, List.of(), FieldPath.ROOT)));

    /** Returns the read that a node is as a whole. {@code scope} has the names that stand for one at that place. */
    static Optional<Read> of(CelExpr node, Map<String, Read> scope) {
        return switch (node.getKind()) {
            case IDENT -> {
                // A leading dot reaches past a local name.
                String name = node.ident().name();
                yield Optional.ofNullable(name.startsWith(".") ? VARIABLES.get(name.substring(1)) : scope.get(name));
            }
            case SELECT ->
                of(node.select().operand(), scope)
                        .map(read -> read.member(node.select().field()));
            default ->
                Lookup.of(node)
                        .flatMap(lookup -> below(lookup.container(), lookup.key(), scope)
                                .map(read -> lookup.isIn() ? read.withoutEntry() : read));
        };
    }

    private static Optional<Read> below(CelExpr container, CelExpr key, Map<String, Read> scope) {
        if (key.getKind() != Kind.CONSTANT) {
            return Optional.empty();
        }
        CelConstant constant = key.constant();
        return of(container, scope).flatMap(read -> switch (constant.getKind()) {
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

    boolean isOfOldObject() {
        return variable.equals(Language.OLD_OBJECT);
    }

    boolean isOfPlan() {
        return variable.equals(Language.ETCD);
    }

    /** The whole object and its metadata differ in every write, so as inputs they would leave no fault tolerated. */
    boolean isInput() {
        return !path.isEmpty() && !path.equals(List.of("metadata"));
    }
}
