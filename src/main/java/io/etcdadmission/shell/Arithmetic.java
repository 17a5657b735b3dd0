package io.etcdadmission.shell;

import static java.util.Objects.requireNonNullElse;

import com.google.common.math.LongMath;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Evaluates the shell's arithmetic, on 64-bit integers. */
final class Arithmetic {
    private static final Pattern TOKEN =
            Pattern.compile("\\s*+(\\w++|\\*\\*|<<|>>|&&|\\|\\||[<>=!]=|[-+*/%<>&|^!~?:()])\\s*+");
    private static final Pattern ASSIGNMENT = Pattern.compile("(?s)([A-Za-z_]\\w*+)\\s*+([-+*/%]?)=(?!=)(.*)");
    private static final Pattern STEP = Pattern.compile("(\\+\\+|--)?([A-Za-z_]\\w*+)(\\+\\+|--)?");
    private static final Pattern SIDE_EFFECT =
            Pattern.compile("\\+\\+|--\\s*+[A-Za-z_]|[A-Za-z_]\\w*+\\s*+--|(?<![=!<>])=(?!=)|<<=|>>=");
    private static final Pattern NUMBER =
            Pattern.compile("[-+]?(?:0[0-7]{0,20}|[1-9]\\d{0,17}|0[xX]\\p{XDigit}{1,15})");
    private static final List<List<String>> WEAKEST_FIRST = Stream.of(
                    "||", "&&", "|", "^", "&", "== !=", "< <= > >=", "<< >>", "+ -", "* / %", "**")
            .map(level -> List.of(StringUtils.split(level)))
            .toList();

    private final State state;
    private final Budget budget;
    private final Deque<String> tokens = new ArrayDeque<>();
    private boolean isKnown = true;

    private Arithmetic(State state, Budget budget) {
        this.state = state;
        this.budget = budget;
    }

    /** Returns the result, and makes the assignments. These may stand only at the start, or after a comma. */
    static Text evaluate(String expression, State state, Budget budget) {
        Text result = Text.of("0");
        for (String part : StringUtils.split(expression, ',')) {
            result = evaluateOne(part.strip(), state, budget);
        }
        return result;
    }

    private static Text evaluateOne(String expression, State state, Budget budget) {
        Matcher step = STEP.matcher(expression);
        if (step.matches() && (step.group(1) == null) != (step.group(3) == null)) {
            if (!state.has(State.Trait.IS_BASH)) {
                state.assign(step.group(2), Text.UNKNOWN);
            }
            Text before = pure(step.group(2), state, budget);
            Text after = pure(step.group(2) + (expression.contains("+") ? "+1" : "-1"), state, budget);
            state.assign(step.group(2), after);
            return step.group(1) == null ? before : after;
        }
        Matcher assignment = ASSIGNMENT.matcher(expression);
        if (!assignment.matches()) {
            return pure(expression, state, budget);
        }
        String left = assignment.group(2).isEmpty() ? "" : assignment.group(1) + assignment.group(2);
        Text value = pure(left + "(" + assignment.group(3) + ")", state, budget);
        state.assign(assignment.group(1), value);
        return value;
    }

    private static Text pure(String expression, State state, Budget budget) {
        if (SIDE_EFFECT.matcher(expression).find()) {
            throw new Unfollowable("it changes a variable in the middle of a calculation");
        }
        Arithmetic sum = new Arithmetic(state, budget);
        Matcher token = TOKEN.matcher(expression.isEmpty() ? "0" : expression);
        for (int next = 0; next < token.regionEnd(); next = token.end()) {
            if (!token.region(next, token.regionEnd()).lookingAt()) {
                return Text.UNKNOWN;
            }
            sum.tokens.add(token.group(1));
        }
        long result = sum.choice();
        return sum.isKnown && sum.tokens.isEmpty() ? Text.of(Long.toString(result)) : Text.UNKNOWN;
    }

    private boolean skip(String token) {
        return token.equals(tokens.peek()) && tokens.remove(token);
    }

    private long choice() {
        return budget.deeper(() -> {
            long condition = operation(0);
            if (!skip("?")) {
                return condition;
            }
            long ifSo = choice();
            isKnown &= skip(":");
            long ifNot = choice();
            return condition != 0 ? ifSo : ifNot;
        });
    }

    private long operation(int level) {
        if (level == WEAKEST_FIRST.size()) {
            return budget.deeper(this::operand);
        }
        long left = operation(level + 1);
        while (!tokens.isEmpty() && WEAKEST_FIRST.get(level).contains(tokens.peek())) {
            left = apply(left, tokens.remove(), operation(level + 1));
        }
        return left;
    }

    private long apply(long left, String operator, long right) {
        return switch (operator) {
            case "||" -> bit(left != 0 || right != 0);
            case "&&" -> bit(left != 0 && right != 0);
            case "|" -> left | right;
            case "^" -> left ^ right;
            case "&" -> left & right;
            case "==" -> bit(left == right);
            case "!=" -> bit(left != right);
            case "<" -> bit(left < right);
            case "<=" -> bit(left <= right);
            case ">" -> bit(left > right);
            case ">=" -> bit(left >= right);
            case "<<" -> left << right;
            case ">>" -> left >> right;
            case "+" -> left + right;
            case "-" -> left - right;
            case "*" -> left * right;
            case "/" -> right == 0 ? unknown() : left / right;
            case "%" -> right == 0 ? unknown() : left % right;
            // A chain of powers groups from the right, and dash has none.
            default ->
                right < 0 || right >= Long.SIZE || "**".equals(tokens.peek()) || !state.has(State.Trait.IS_BASH)
                        ? unknown()
                        : LongMath.pow(left, (int) right);
        };
    }

    private long operand() {
        String token = requireNonNullElse(tokens.poll(), "");
        if (token.equals("(")) {
            long inner = choice();
            isKnown &= skip(")");
            return inner;
        }
        if (token.matches("[-+!~]")) {
            long operand = budget.deeper(this::operand);
            return token.equals("!") ? bit(operand == 0) : token.equals("~") ? ~operand : apply(0, token, operand);
        }
        String number = token.matches("[A-Za-z_]\\w*")
                ? StringUtils.defaultIfEmpty(state.get(token).value().toString().strip(), "0")
                : token;
        return NUMBER.matcher(number).matches() ? Long.decode(number) : unknown();
    }

    private static long bit(boolean holds) {
        return holds ? 1 : 0;
    }

    private long unknown() {
        isKnown = false;
        return 0;
    }
}
