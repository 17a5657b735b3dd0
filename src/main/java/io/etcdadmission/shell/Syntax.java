package io.etcdadmission.shell;

import java.util.List;
import java.util.Optional;

/** The parts of a parsed script. */
final class Syntax {
    private Syntax() {}

    sealed interface Node {}

    record Sequence(List<Node> commands) implements Node {}

    /** Runs the right side if the left has succeeded, or with {@code ||} if it has failed. */
    record AndOr(Node left, boolean isAnd, Node right) implements Node {}

    record Not(Node command) implements Node {}

    record Subshell(Node body) implements Node {}

    /** The commands of a pipeline, or one in the background. Each has a subshell, and what they print is not known. */
    record Concurrent(List<Node> commands) implements Node {}

    /**
     * A command with redirections.
     *
     * @param mayFail whether one of them opens a file
     */
    record Redirected(Node command, boolean hidesOutput, boolean mayFail) implements Node {}

    record If(Node condition, Node then, Node otherwise) implements Node {}

    /** Runs {@code step} after the body, even after {@code continue}. */
    record While(Node condition, Node body, Node step) implements Node {}

    record For(String name, List<Word> words, Node body) implements Node {}

    record Case(Word subject, List<Choice> choices) implements Node {}

    record Choice(List<Word> patterns, Node body) {}

    record Definition(String name, Node body) implements Node {}

    record Call(List<Assignment> assignments, List<Word> words) implements Node {}

    /** {@code export} and the like. The words are its options, and the names that get no value. */
    record Declaration(String command, List<Word> words, List<Assignment> assignments) implements Node {}

    /** One comparison within {@code [[ ]]}. */
    record Comparison(List<Word> words) implements Node {}

    record Calculation(Word expression) implements Node {}

    /** Has one value, unless it makes an array. */
    record Assignment(Text name, boolean appends, boolean isArray, List<Word> values) {}

    record Word(List<Part> parts) {
        /** Its text if that needs no expansion and has no quotes, or else nothing. */
        String plain() {
            return parts.size() == 1 && parts.get(0) instanceof Literal literal && !literal.isQuoted
                    ? literal.text.toString()
                    : "";
        }
    }

    sealed interface Part {
        boolean isQuoted();
    }

    record Literal(Text text, boolean isQuoted) implements Part {}

    /** A string in {@code $'...'}, which only bash decodes. */
    record Escaped(Text text, boolean isQuoted) implements Part {}

    /**
     * A variable or an argument.
     *
     * @param operator as in {@code :-} or {@code %%}; {@code length} for a leading number sign; empty for none
     */
    record Parameter(String name, Optional<Word> index, String operator, List<Word> operands, boolean isQuoted)
            implements Part {}

    record Output(Node command, boolean isQuoted) implements Part {}

    record Sum(Word expression, boolean isQuoted) implements Part {}
}
