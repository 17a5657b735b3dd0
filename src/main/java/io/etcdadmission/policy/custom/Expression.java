package io.etcdadmission.policy.custom;

import static java.util.stream.Collectors.toSet;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.CelIssue;
import dev.cel.common.CelSource;
import dev.cel.common.CelValidationException;
import dev.cel.common.ast.CelConstant;
import dev.cel.common.ast.CelExpr;
import dev.cel.common.navigation.CelNavigableExpr;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelRuntime;
import io.etcdadmission.text.UserText;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** An expression that has been parsed and type-checked. Thread-safe. */
public final class Expression {

    /** Why an expression cannot be used, and what to do about it. */
    public static final class Mistake extends Exception {

        private final int offset;

        private Mistake(int offset, String message) {
            super(message, null, false, false);
            this.offset = offset;
        }

        /** How many code points of the expression stand before the mistake. */
        public int offset() {
            return offset;
        }
    }

    final CelRuntime.Program program;
    final Map<Long, Read> reads;
    final Map<String, Guard> guards;
    final Set<Long> computedKeys;
    final Budget.Tariff tariff;

    // CEL copies a map whenever an expression gets it whole. These two say where it can be given less.
    final Optional<Set<String>> onlyFlags;
    final boolean usesOldObjectWhole;

    private Expression(CelAbstractSyntaxTree tree, Map<Long, Pattern> patterns) throws CelEvaluationException {
        Reads found = Reads.in(tree.getExpr());
        GuardedTree guarded = new GuardedTree(tree, found.guards());
        program = Language.CEL.createProgram(guarded.tree);
        reads = found.byNode();
        guards = guarded.guardsByVariable;
        computedKeys = guards.values().stream()
                .flatMap(guard -> guard.computedKey().stream())
                .collect(toSet());
        tariff = Budget.Tariff.of(tree.getExpr(), patterns);
        onlyFlags = PlanValue.flagsNamedIn(
                reads.values().stream().filter(Read::isOfPlan).map(Read::path).toList());
        usesOldObjectWhole = CelNavigableExpr.fromExpr(tree.getExpr())
                .allNodes()
                .filter(node -> node.expr().identOrDefault().name().equals(Language.OLD_OBJECT))
                .anyMatch(node -> node.parent()
                        .map(CelNavigableExpr::expr)
                        .filter(Expression::selectsOrTestsForNull)
                        .isEmpty());
    }

    private static boolean selectsOrTestsForNull(CelExpr node) {
        return node.getKind() == CelExpr.ExprKind.Kind.SELECT || Reads.comparesWithNull(node);
    }

    public static Expression compile(String text) throws Mistake {
        try {
            CelAbstractSyntaxTree tree = Language.CEL.compile(text).getAst();
            Map<Long, Pattern> patterns = new HashMap<>();
            for (CelNavigableExpr node :
                    CelNavigableExpr.fromExpr(tree.getExpr()).allNodes().toList()) {
                if (node.expr().callOrDefault().function().equals("matches")) {
                    List<CelExpr> operands = node.expr().call().args();
                    CelExpr pattern = operands.get(operands.size() - 1);
                    patterns.put(pattern.id(), compilePattern(pattern, tree.getSource()));
                }
            }
            return new Expression(tree, patterns);
        } catch (CelValidationException e) {
            CelIssue first = e.getErrors().get(0);
            int offset = CelSource.newBuilder(text)
                    .build()
                    .getLocationOffset(first.getSourceLocation())
                    .orElse(0);
            throw new Mistake(Math.max(0, offset), explained(first.getMessage()));
        } catch (CelEvaluationException e) {
            throw new Mistake(0, explained(String.valueOf(e.getMessage())));
        }
    }

    /** A pattern from the object would let any user choose how long matching takes. */
    private static Pattern compilePattern(CelExpr pattern, CelSource source) throws Mistake {
        int offset = source.getPositionsMap().getOrDefault(pattern.id(), 0);
        if (pattern.constantOrDefault().getKind() != CelConstant.Kind.STRING_VALUE) {
            throw new Mistake(offset, "matches takes no computed pattern; write the pattern in quotes");
        }
        if (Patterns.isTooLarge(pattern.constant().stringValue())) {
            throw new Mistake(
                    offset,
                    "with its repeats written out, the pattern has more than " + Patterns.MOST_PARTS
                            + " parts; repeat with * or +, and limit the length with size()");
        }
        try {
            return Patterns.compile(pattern.constant().stringValue());
        } catch (PatternSyntaxException e) {
            throw new Mistake(offset, UserText.oneLine(String.valueOf(e.getMessage())) + "; write it in RE2's syntax");
        }
    }

    private static String explained(String message) {
        String problem = UserText.oneLine(
                message.replace(" (in container '')", "").replaceFirst(" \\(candidates: .*| expecting \\{.*", ""));
        if (message.startsWith("undefined field")) {
            return problem + "; etcd has the fields " + String.join(", ", PlanValue.TYPE.fieldNames());
        }
        if (message.startsWith("undeclared reference")) {
            return problem + "; the variables are object, oldObject and etcd, and text needs quotes";
        }
        return problem
                + (message.startsWith("expected type")
                        ? "; write a condition, which is true when the cluster is fine"
                        : "; correct the expression");
    }
}
