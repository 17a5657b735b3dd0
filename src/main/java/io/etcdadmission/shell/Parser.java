package io.etcdadmission.shell;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.etcdadmission.shell.Syntax.AndOr;
import io.etcdadmission.shell.Syntax.Assignment;
import io.etcdadmission.shell.Syntax.Calculation;
import io.etcdadmission.shell.Syntax.Call;
import io.etcdadmission.shell.Syntax.Case;
import io.etcdadmission.shell.Syntax.Choice;
import io.etcdadmission.shell.Syntax.Comparison;
import io.etcdadmission.shell.Syntax.Concurrent;
import io.etcdadmission.shell.Syntax.Declaration;
import io.etcdadmission.shell.Syntax.Definition;
import io.etcdadmission.shell.Syntax.For;
import io.etcdadmission.shell.Syntax.If;
import io.etcdadmission.shell.Syntax.Literal;
import io.etcdadmission.shell.Syntax.Node;
import io.etcdadmission.shell.Syntax.Not;
import io.etcdadmission.shell.Syntax.Parameter;
import io.etcdadmission.shell.Syntax.Redirected;
import io.etcdadmission.shell.Syntax.Sequence;
import io.etcdadmission.shell.Syntax.Subshell;
import io.etcdadmission.shell.Syntax.While;
import io.etcdadmission.shell.Syntax.Word;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Parses the commands of the POSIX shell, and the common ones of bash. */
final class Parser {
    private static final Node NOTHING = new Sequence(List.of());
    private static final List<String> CLOSERS = List.of("then", "elif", "else", "fi", "do", "done", "esac", "}");
    private static final Set<String> DECLARERS = Set.of("export", "local", "declare", "typeset", "readonly");
    private static final Pattern ASSIGNMENT = Pattern.compile("([A-Za-z_]\\w*+)(\\[[^]\\s]*+])?(\\+?)=");
    private static final Pattern DEFINITION = Pattern.compile(
            "function[ \\t]++([\\w:.-]++)(?:[ \\t]*+\\([ \\t]*+\\))?|([\\w:.-]++)[ \\t]*+\\([ \\t]*+\\)");
    private static final Pattern REDIRECTION = Pattern.compile("(\\d?|&)(<<<|<<-?|<>|>>|>\\||[<>]&?)(?!\\()");
    private static final Word ALL_ARGUMENTS =
            new Word(List.of(new Parameter("@", Optional.empty(), "", List.of(), true)));

    private final Cursor cursor;
    private final WordParser words;

    Parser(Cursor cursor) {
        this.cursor = cursor;
        words = new WordParser(cursor);
    }

    static Node parse(Text script, Budget budget, Consumer<Text> strayFlags) {
        if (script.toString().contains("\r\n")) {
            throw new Unfollowable("it has the line ends of Windows, which a shell takes for parts of words");
        }
        Cursor cursor = new Cursor(script, budget, strayFlags);
        Node all = new Parser(cursor).list();
        if (!cursor.isAtEnd()) {
            throw Cursor.malformed();
        }
        return all;
    }

    /** Parses commands up to the end of the text, or of what encloses them. */
    Node list() {
        List<Node> commands = new ArrayList<>();
        for (cursor.skipLines(); !isAtEndOfList(); cursor.skipLines()) {
            Node command = andOr(this::pipeline);
            if (cursor.skip("&")) {
                command = new Concurrent(List.of(command));
            } else if (!isAtEndOfList() && cursor.peek() != '\n') {
                cursor.expect(";");
            }
            commands.add(command);
        }
        return new Sequence(commands);
    }

    private boolean isAtEndOfList() {
        return cursor.isAtEnd()
                || cursor.isAt(")")
                || cursor.isAt(";;")
                || CLOSERS.stream().anyMatch(cursor::isAtWord);
    }

    private Node listUpTo(String closer) {
        Node list = list();
        cursor.expect(closer);
        return list;
    }

    private Node andOr(Supplier<Node> operand) {
        Node left = operand.get();
        while (cursor.isAt("&&") || cursor.isAt("||")) {
            boolean isAnd = cursor.take(2).toString().equals("&&");
            cursor.skipLines();
            left = new AndOr(left, isAnd, operand.get());
        }
        return left;
    }

    private Node pipeline() {
        boolean isNegated = cursor.skipWord("!");
        List<Node> commands = new ArrayList<>(List.of(command()));
        while (!cursor.isAt("||") && (cursor.skip("|&") || cursor.skip("|"))) {
            cursor.skipLines();
            commands.add(command());
        }
        Node whole = commands.size() == 1 ? commands.get(0) : new Concurrent(commands);
        return isNegated ? new Not(whole) : whole;
    }

    private Node command() {
        return cursor.budget.deeper(() -> {
            cursor.skipBlanks();
            List<UnaryOperator<Node>> redirections = new ArrayList<>();
            Node command = compound().orElseGet(() -> simple(redirections));
            addRedirections(redirections);
            for (UnaryOperator<Node> redirection : redirections) {
                command = redirection.apply(command);
            }
            return command;
        });
    }

    private Optional<Node> compound() {
        if (cursor.skipWord("if")) {
            return Optional.of(conditional());
        }
        if (cursor.isAtWord("while") || cursor.isAtWord("until")) {
            boolean isUntil = cursor.take("while".length()).toString().equals("until");
            Node condition = listUpTo("do");
            return Optional.of(new While(isUntil ? new Not(condition) : condition, listUpTo("done"), NOTHING));
        }
        if (cursor.skipWord("for")) {
            cursor.skipBlanks();
            return Optional.of(cursor.skip("((") ? countingLoop() : loopOverWords());
        }
        if (cursor.skipWord("case")) {
            return Optional.of(cases());
        }
        if (cursor.skipWord("[[")) {
            return Optional.of(testUpTo("]]"));
        }
        if (cursor.skip("((")) {
            return Optional.of(calculationUpTo("))"));
        }
        if (cursor.skip("(")) {
            return Optional.of(new Subshell(listUpTo(")")));
        }
        return cursor.skipWord("{")
                ? Optional.of(listUpTo("}"))
                : Optional.ofNullable(cursor.skip(DEFINITION)).map(this::definition);
    }

    private Node definition(MatchResult head) {
        cursor.skipLines();
        return new Definition(requireNonNullElse(head.group(1), head.group(2)), command());
    }

    private Node conditional() {
        Node condition = listUpTo("then");
        Node then = list();
        if (cursor.skipWord("elif")) {
            return new If(condition, then, cursor.budget.deeper(this::conditional));
        }
        cursor.skipWord("else");
        return new If(condition, then, listUpTo("fi"));
    }

    private Node calculationUpTo(String end) {
        Word expression = words.expression(end.substring(0, 1));
        cursor.expect(end);
        return new Calculation(expression);
    }

    private Node countingLoop() {
        // Under "not", a result of zero does not count as a failure for set -e.
        Node start = new Not(calculationUpTo(";"));
        cursor.skipBlanks();
        Node condition = cursor.skip(";") ? NOTHING : calculationUpTo(";");
        Node step = new Not(calculationUpTo("))"));
        return new Sequence(List.of(start, new While(condition, loopBody(), step)));
    }

    private Node loopOverWords() {
        String name = requiredWord().plain();
        cursor.skipLines();
        return new For(name, cursor.skipWord("in") ? wordList(cursor::skipBlanks) : List.of(ALL_ARGUMENTS), loopBody());
    }

    private Node loopBody() {
        cursor.skipBlanks();
        cursor.skip(";");
        cursor.skipLines();
        cursor.expect("do");
        return listUpTo("done");
    }

    private Node cases() {
        Word subject = requiredWord();
        cursor.skipLines();
        cursor.expect("in");
        List<Choice> choices = new ArrayList<>();
        for (cursor.skipLines(); !cursor.skipWord("esac"); cursor.skipLines()) {
            cursor.skip("(");
            List<Word> patterns = new ArrayList<>();
            do {
                patterns.add(requiredWord());
            } while (cursor.skip("|"));
            cursor.expect(")");
            choices.add(new Choice(patterns, list()));
            cursor.skip(";;");
        }
        return new Case(subject, choices);
    }

    /** Within double brackets, "and" binds more tightly than "or". */
    private Node testUpTo(String end) {
        return cursor.budget.deeper(() -> {
            Node all = comparison();
            while (cursor.skip("&&")) {
                all = new AndOr(all, true, comparison());
            }
            if (cursor.skip("||")) {
                return new AndOr(all, false, testUpTo(end));
            }
            cursor.expect(end);
            return all;
        });
    }

    private Node comparison() {
        cursor.skipLines();
        if (cursor.skipWord("!")) {
            return new Not(cursor.budget.deeper(this::comparison));
        }
        List<Word> operands = new ArrayList<>();
        Node inner = cursor.skip("(") ? testUpTo(")") : null;
        for (cursor.skipLines(); !cursor.isAtWord("]]") && "&|)".indexOf(cursor.peek()) < 0; cursor.skipLines()) {
            if (operands.size() == 2 && operands.get(1).plain().equals("=~")) {
                operands.add(words.regularExpression());
            } else {
                operands.add(
                        "<>".indexOf(cursor.peek()) < 0
                                ? requiredWord()
                                : new Word(List.of(new Literal(cursor.take(1), false))));
            }
        }
        return inner == null ? new Comparison(operands) : inner;
    }

    private Node simple(List<UnaryOperator<Node>> redirections) {
        List<Assignment> assignments = new ArrayList<>();
        List<Word> arguments = new ArrayList<>();
        String declarer = "";
        for (addRedirections(redirections);
                !Cursor.endsWord(cursor.peek()) || cursor.isAt("<(") || cursor.isAt(">(");
                addRedirections(redirections)) {
            MatchResult assignment = arguments.isEmpty() || !declarer.isEmpty() ? cursor.skip(ASSIGNMENT) : null;
            if (assignment != null) {
                assignments.add(assignment(assignment));
                continue;
            }
            boolean isStray = arguments.isEmpty() && declarer.isEmpty() && cursor.isAt("--");
            Word word = words.word();
            if (isStray && word.parts().get(0) instanceof Literal flag) {
                cursor.strayFlags.accept(flag.text());
            }
            if (arguments.isEmpty()
                    && declarer.isEmpty()
                    && assignments.isEmpty()
                    && DECLARERS.contains(word.plain())) {
                declarer = word.plain();
            } else {
                arguments.add(word);
            }
        }
        if (declarer.isEmpty() && assignments.isEmpty() && arguments.isEmpty() && redirections.isEmpty()) {
            throw Cursor.malformed();
        }
        return declarer.isEmpty()
                ? new Call(assignments, arguments)
                : new Declaration(declarer, arguments, assignments);
    }

    private Assignment assignment(MatchResult head) {
        Text name = cursor.textOf(head, 1);
        boolean appends = !head.group(3).isEmpty();
        boolean isArray = cursor.skip("(");
        List<Word> values = isArray ? wordList(cursor::skipLines) : List.of(words.word());
        if (isArray) {
            cursor.expect(")");
        }
        // An array may have gaps once its entries are set by index.
        boolean hasIndex = head.group(2) != null
                || (isArray
                        && values.stream()
                                .anyMatch(value -> value.parts().get(0) instanceof Literal first
                                        && !first.isQuoted()
                                        && first.text().toString().startsWith("[")));
        return hasIndex
                ? new Assignment(name, false, true, List.of(new Word(List.of(new Literal(Text.UNKNOWN, true)))))
                : new Assignment(name, appends, isArray, values);
    }

    private List<Word> wordList(Runnable skipSeparator) {
        List<Word> list = new ArrayList<>();
        for (skipSeparator.run(); !Cursor.endsWord(cursor.peek()); skipSeparator.run()) {
            list.add(words.word());
        }
        return list;
    }

    private Word requiredWord() {
        cursor.skipBlanks();
        Word word = words.word();
        if (word.parts().isEmpty()) {
            throw Cursor.malformed();
        }
        cursor.skipBlanks();
        return word;
    }

    private void addRedirections(List<UnaryOperator<Node>> redirections) {
        cursor.skipBlanks();
        for (MatchResult head = cursor.skip(REDIRECTION); head != null; head = cursor.skip(REDIRECTION)) {
            String operator = head.group(2);
            boolean hidesOutput =
                    operator.startsWith(">") && List.of("", "1", "&").contains(head.group(1));
            Word target = requiredWord();
            if (operator.equals("<<") || operator.equals("<<-")) {
                cursor.expectHereDocument(delimiterOf(target), operator.endsWith("-"));
            }
            boolean mayFail = !operator.endsWith("&")
                    && !operator.startsWith("<<")
                    && !target.plain().equals("/dev/null");
            redirections.add(command -> new Redirected(command, hidesOutput, mayFail));
        }
    }

    private static String delimiterOf(Word word) {
        return word.parts().stream()
                .map(part -> {
                    if (part instanceof Literal literal) {
                        return literal.text().toString();
                    }
                    throw Cursor.malformed();
                })
                .collect(joining());
    }
}
