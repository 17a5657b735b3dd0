package io.etcdadmission.shell;

import static java.util.stream.Collectors.joining;

import io.etcdadmission.shell.Syntax.Escaped;
import io.etcdadmission.shell.Syntax.Literal;
import io.etcdadmission.shell.Syntax.Output;
import io.etcdadmission.shell.Syntax.Parameter;
import io.etcdadmission.shell.Syntax.Part;
import io.etcdadmission.shell.Syntax.Sum;
import io.etcdadmission.shell.Syntax.Word;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;

/** Expands words in one state, which assignments within them change. */
record Expander(Interpreter interpreter, State state) {
    private static final Pattern RANGE = Pattern.compile("\\{(0|[1-9]\\d{0,2})\\.\\.(0|[1-9]\\d{0,2})}");
    private static final Pattern BRACES = Pattern.compile("\\{[^{},.]*+[,.]");

    /** The arguments that the words of a command become. */
    List<Text> words(List<Word> words) {
        Fields fields = new Fields(Optional.of(separators()));
        for (Word word : words) {
            Matcher range = RANGE.matcher(word.plain());
            if (range.matches()
                    && state.has(State.Trait.IS_BASH)
                    && Integer.parseInt(range.group(1)) <= Integer.parseInt(range.group(2))) {
                IntStream.rangeClosed(Integer.parseInt(range.group(1)), Integer.parseInt(range.group(2)))
                        .forEach(number -> {
                            interpreter.budget.chargeStep();
                            fields.addQuoted(Text.of(Integer.toString(number)));
                            fields.endWord();
                        });
            } else if (mayHaveAlternatives(word)) {
                fields.addQuoted(Text.UNKNOWN);
            } else {
                add(word, false, fields);
            }
            fields.endWord();
        }
        return fields.words();
    }

    /** bash makes several words of {@code a{b,c}}. */
    private static boolean mayHaveAlternatives(Word word) {
        String bare = word.parts().stream()
                .map(part -> part instanceof Literal literal && !part.isQuoted()
                        ? literal.text().toString()
                        : "x")
                .collect(joining());
        return bare.contains("}") && BRACES.matcher(bare).find();
    }

    private Text separators() {
        Variable variable = state.get("IFS");
        return variable.values().isEmpty() ? Text.of(" \t\n") : variable.value();
    }

    /** The word as one text, as an assignment takes it. */
    Text text(Word word) {
        Fields fields = new Fields(Optional.empty());
        add(word, false, fields);
        return Text.join(fields.words(), " ");
    }

    Optional<Wildcards> pattern(Word word) {
        List<Text> parts = new ArrayList<>();
        for (Part part : word.parts()) {
            Text text = text(new Word(List.of(part)));
            parts.add(part.isQuoted() ? Wildcards.quoted(text) : text);
        }
        return Wildcards.of(Text.join(parts, ""), interpreter.budget);
    }

    Text number(Word expression) {
        return Arithmetic.evaluate(text(expression).toString(), state, interpreter.budget);
    }

    private void add(Word word, boolean isOperand, Fields fields) {
        for (Part part : word.parts()) {
            interpreter.budget.charge(8);
            if (part instanceof Literal literal && !part.isQuoted() && !isOperand) {
                boolean hasHome = literal.text().toString().startsWith("~")
                        || literal.text().toString().contains(":~");
                interpreter.budget.charge(literal.text().length());
                fields.addUnquoted(hasHome ? Text.UNKNOWN : literal.text());
            } else if (part instanceof Parameter parameter) {
                add(parameter, fields);
            } else {
                add(valueOf(part), part.isQuoted(), fields);
            }
        }
    }

    private void add(Text value, boolean isQuoted, Fields fields) {
        interpreter.budget.charge(value.length());
        if (isQuoted) {
            fields.addQuoted(value);
        } else {
            fields.addSplit(value);
        }
    }

    private Text valueOf(Part part) {
        if (part instanceof Output output) {
            Text text = interpreter.outputOf(output.command(), state);
            state.set(State.Trait.HAS_SUBSTITUTED, true);
            return text;
        }
        if (part instanceof Escaped escaped) {
            return state.has(State.Trait.IS_BASH) ? escaped.text() : Text.UNKNOWN;
        }
        return part instanceof Sum sum ? number(sum.expression()) : ((Literal) part).text();
    }

    private void add(Parameter parameter, Fields fields) {
        String which = parameter.index().map(Word::plain).orElse(parameter.name());
        boolean isList = which.equals("@") || which.equals("*");
        List<Text> values = isList ? listOf(parameter) : singleOf(parameter);
        String operator = parameter.operator();
        if (operator.matches(":?[-=+?]")) {
            if (usesOperand(parameter, values, fields)) {
                return;
            }
        } else if (isList && !operator.isEmpty()) {
            boolean isCount = operator.equals("length") && parameter.index().isPresent();
            values = List.of(isCount ? countOf(values) : Text.UNKNOWN);
        } else if (values.isEmpty() && !isList && state.has(State.Trait.EXITS_ON_UNSET)) {
            state.abort();
        } else if (!isList) {
            values = List.of(changed(values.isEmpty() ? Text.EMPTY : values.get(0), parameter));
        }
        if (which.equals("*") && parameter.isQuoted()) {
            values = List.of(Text.join(values, StringUtils.left(separators().toString(), 1)));
        }
        for (int i = 0; i < values.size(); i++) {
            if (i > 0) {
                fields.endWord();
            }
            add(values.get(i), parameter.isQuoted(), fields);
        }
    }

    /** Handles the forms with a default. Returns false if the parameter stands for its own value. */
    private boolean usesOperand(Parameter parameter, List<Text> values, Fields fields) {
        String operator = parameter.operator();
        Text value = Text.join(values, " ");
        Word operand = parameter.operands().get(0);
        if (value.isWhollyUnknown()) {
            add(Text.UNKNOWN, parameter.isQuoted(), fields);
            return true;
        }
        boolean isMissing = operator.startsWith(":") ? value.isEmpty() : values.isEmpty();
        if (!isMissing && !operator.endsWith("+")) {
            return false;
        }
        add(Text.EMPTY, parameter.isQuoted(), fields);
        if (operator.endsWith("?")) {
            state.abort();
        } else if (operator.endsWith("=")) {
            state.assign(parameter.name(), text(operand));
            add(state.get(parameter.name()).value(), parameter.isQuoted(), fields);
        } else if (isMissing == operator.endsWith("-")) {
            add(operand, true, fields);
        }
        return true;
    }

    private List<Text> listOf(Parameter parameter) {
        return parameter.index().isPresent() ? state.get(parameter.name()).values() : state.arguments;
    }

    private static Text countOf(List<Text> values) {
        return values.stream().anyMatch(Text::hasUnknownPart) ? Text.UNKNOWN : Text.of(Integer.toString(values.size()));
    }

    /** The value, or none if the parameter is unset. */
    private List<Text> singleOf(Parameter parameter) {
        String name = parameter.name();
        if (name.equals("#")) {
            return List.of(countOf(state.arguments));
        }
        if (name.equals("?") && state.status >= 0 && !state.has(State.Trait.HAS_SUBSTITUTED)) {
            return List.of(Text.of(Integer.toString(state.status)));
        }
        if (name.matches("[?$!-]|0+")) {
            return List.of(Text.UNKNOWN);
        }
        return StringUtils.isNumeric(name)
                ? entryOf(state.arguments, Integer.parseInt(name) - 1)
                : entryOf(
                        state.get(name).values(),
                        parameter.index().map(this::integer).orElse(0));
    }

    /** Below zero if it is negative or not known. */
    private int integer(Word expression) {
        return NumberUtils.toInt(number(expression).toString(), -1);
    }

    /** An unknown entry may stand for any number of them, so the places of those after it are not known. */
    private static List<Text> entryOf(List<Text> list, int index) {
        return index < 0 || list.stream().limit(index).anyMatch(Text::isWhollyUnknown)
                ? List.of(Text.UNKNOWN)
                : list.stream().skip(index).limit(1).toList();
    }

    private Text changed(Text value, Parameter parameter) {
        String operator = parameter.operator();
        List<Word> operands = parameter.operands();
        if (operator.isEmpty()) {
            return value;
        }
        if (!value.isKnown()) {
            return Text.UNKNOWN;
        }
        boolean isAscii = StringUtils.isAsciiPrintable(value.toString());
        return switch (operator) {
            case "#", "##", "%", "%%" ->
                pattern(operands.get(0))
                        .map(pattern -> pattern.trimmed(value, operator))
                        .orElse(Text.UNKNOWN);
            case "/", "//" -> replaced(value, operands, operator.equals("//"));
            case "length" -> isAscii ? Text.of(Integer.toString(value.length())) : Text.UNKNOWN;
            case ":" -> isAscii ? slice(value, operands) : Text.UNKNOWN;
            default -> Text.UNKNOWN;
        };
    }

    private Text replaced(Text value, List<Word> operands, boolean replacesAll) {
        Text replacement = operands.size() == 1 ? Text.EMPTY : text(operands.get(1));
        // Recent releases of bash put the match in place of an ampersand.
        return pattern(operands.get(0))
                .filter(any -> !replacement.toString().contains("&"))
                .map(pattern -> pattern.replaced(value, replacement, replacesAll))
                .orElse(Text.UNKNOWN);
    }

    private Text slice(Text value, List<Word> operands) {
        int offset = NumberUtils.toInt(number(operands.get(0)).toString(), Integer.MIN_VALUE);
        int start = Math.min(value.length(), offset < 0 ? value.length() + offset : offset);
        int length = operands.size() == 1 ? value.length() : Math.min(value.length(), integer(operands.get(1)));
        return start < 0 || length < 0 ? Text.UNKNOWN : value.part(start, Math.min(value.length(), start + length));
    }
}
