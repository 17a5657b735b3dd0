package io.etcdadmission.shell;

import io.etcdadmission.shell.Syntax.Escaped;
import io.etcdadmission.shell.Syntax.Literal;
import io.etcdadmission.shell.Syntax.Node;
import io.etcdadmission.shell.Syntax.Output;
import io.etcdadmission.shell.Syntax.Parameter;
import io.etcdadmission.shell.Syntax.Part;
import io.etcdadmission.shell.Syntax.Sum;
import io.etcdadmission.shell.Syntax.Word;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Parses words, with their quotes and expansions. */
record WordParser(Cursor cursor) {
    private static final Pattern NAME = Pattern.compile("[A-Za-z_]\\w*+|[0-9@*#?$!-]");
    private static final Pattern BRACED_NAME = Pattern.compile("[A-Za-z_]\\w*+|[0-9]{1,4}+|[@*#?$!-]");
    private static final Pattern OPERATOR = Pattern.compile(":?[-=+?]|##?|%%?|/[/#%]?|:|\\^\\^?|,,?|@");
    private static final Pattern ESCAPED_STRING = Pattern.compile("\\$'((?:[^'\\\\]|\\\\.)*+)'", Pattern.DOTALL);

    /** Parses a word of a command, which is empty if none starts here. */
    Word word() {
        if (cursor.skip("<(") || cursor.skip(">(")) {
            substitution(false);
            return new Word(List.of(new Literal(Text.UNKNOWN, true)));
        }
        return upTo(() -> Cursor.endsWord(cursor.peek()), false);
    }

    /** Parses the right side of {@code =~}, in which brackets and bars end nothing. */
    Word regularExpression() {
        return upTo(() -> cursor.isAtEnd() || Character.isWhitespace(cursor.peek()), false);
    }

    /** Parses arithmetic up to one of the characters, outside any brackets. */
    Word expression(String ends) {
        List<Part> parts = new ArrayList<>();
        for (int depth = 0; ; ) {
            parts.addAll(upToAny("()" + ends, true).parts());
            if (depth == 0 && ends.indexOf(cursor.peek()) >= 0) {
                return new Word(parts);
            }
            depth += cursor.peek() == '(' ? 1 : cursor.peek() == ')' ? -1 : 0;
            parts.add(new Literal(cursor.take(1), true));
        }
    }

    private Word upToAny(String ends, boolean isQuoted) {
        return upTo(() -> ends.indexOf(cursor.peek()) >= 0, isQuoted);
    }

    private Word upTo(BooleanSupplier isAtEnd, boolean isQuoted) {
        return cursor.budget.deeper(() -> {
            List<Part> parts = new ArrayList<>();
            List<Text> plain = new ArrayList<>();
            while (!isAtEnd.getAsBoolean()) {
                if ("\\'\"`$".indexOf(cursor.peek()) < 0 || (isQuoted && cursor.peek() == '\'')) {
                    plain.add(cursor.takePlain());
                } else if (!cursor.skip("\\\n")) {
                    endLiteral(plain, isQuoted, parts);
                    parts.addAll(special(isQuoted));
                }
            }
            endLiteral(plain, isQuoted, parts);
            return new Word(parts);
        });
    }

    private static void endLiteral(List<Text> plain, boolean isQuoted, List<Part> parts) {
        if (!plain.isEmpty()) {
            parts.add(new Literal(Text.join(plain, ""), isQuoted));
            plain.clear();
        }
    }

    private List<Part> special(boolean isQuoted) {
        if (cursor.peek() == '\\') {
            Text both = cursor.take(2);
            boolean isEscape = !isQuoted || "$`\"\\".indexOf(both.toString().charAt(1)) >= 0;
            return List.of(new Literal(isEscape ? both.from(1) : both, true));
        }
        if (cursor.skip("'")) {
            return List.of(new Literal(cursor.takeUpTo('\''), true));
        }
        if (cursor.skip("\"")) {
            List<Part> inside = upToAny("\"", true).parts();
            cursor.expect("\"");
            // Within quotes that are within quotes, bash drops a backslash that other shells keep.
            return inside.isEmpty()
                    ? List.of(new Literal(Text.EMPTY, true))
                    : inside.stream()
                            .map(part -> isQuoted
                                            && part instanceof Literal literal
                                            && literal.text().toString().contains("\\")
                                    ? new Literal(Text.UNKNOWN, true)
                                    : part)
                            .toList();
        }
        return List.of(cursor.skip("`") ? backquoted(isQuoted) : dollar(isQuoted));
    }

    private Part backquoted(boolean isQuoted) {
        List<Text> inside = new ArrayList<>();
        while (!cursor.skip("`")) {
            if (cursor.peek() == '\\' && (isQuoted ? "$`\\\"" : "$`\\").indexOf(cursor.peek(1)) >= 0) {
                cursor.take(1);
            }
            inside.add(cursor.take(1));
        }
        return new Output(Parser.parse(Text.join(inside, ""), cursor.budget, cursor.strayFlags), isQuoted);
    }

    private Part substitution(boolean isQuoted) {
        Node command = new Parser(cursor).list();
        cursor.expect(")");
        return new Output(command, isQuoted);
    }

    private Part dollar(boolean isQuoted) {
        MatchResult escaped = isQuoted ? null : cursor.skip(ESCAPED_STRING);
        if (escaped != null) {
            String decoded = escaped.group(1).replace("\\n", "\n").replace("\\t", "\t");
            return new Escaped(decoded.contains("\\") ? Text.UNKNOWN : Text.of(decoded), true);
        }
        Text dollar = cursor.take(1);
        if (cursor.skip("((")) {
            Word expression = expression(")");
            cursor.expect("))");
            return new Sum(expression, isQuoted);
        }
        if (cursor.skip("(")) {
            return substitution(isQuoted);
        }
        if (cursor.skip("{")) {
            return braced(isQuoted);
        }
        // bash has $[1+2] and $"text", which other shells leave as they are.
        if (cursor.peek() == '[' || (cursor.peek() == '"' && !isQuoted)) {
            throw Cursor.malformed();
        }
        MatchResult name = cursor.skip(NAME);
        // In a text that is parsed again, an unknown part may be a name or go on with one.
        if (cursor.peek() == Text.ANY) {
            return new Literal(Text.UNKNOWN, isQuoted);
        }
        return name == null
                ? new Literal(dollar, isQuoted)
                : new Parameter(name.group(), Optional.empty(), "", List.of(), isQuoted);
    }

    private Part braced(boolean isQuoted) {
        boolean isLength = cursor.peek(1) != '}' && cursor.skip("#");
        boolean isIndirect = cursor.peek(1) != '}' && cursor.skip("!");
        MatchResult name = cursor.skip(BRACED_NAME);
        if (name == null) {
            throw Cursor.malformed();
        }
        Optional<Word> index = Optional.empty();
        if (cursor.skip("[")) {
            index = Optional.of(upToAny("]", false));
            cursor.expect("]");
        }
        MatchResult found = cursor.skip(OPERATOR);
        String operator = found == null ? "" : found.group();
        List<Word> operands = operandsOf(operator, isQuoted);
        cursor.expect("}");
        return isIndirect
                ? new Literal(Text.UNKNOWN, isQuoted)
                : new Parameter(name.group(), index, isLength ? "length" : operator, operands, isQuoted);
    }

    /** Quotes around the whole expansion do not quote a pattern in it. */
    private List<Word> operandsOf(String operator, boolean isQuoted) {
        if (operator.isEmpty()) {
            return List.of();
        }
        String separator = operator.equals(":") || operator.startsWith("/") ? operator.substring(0, 1) : "}";
        Word first = upToAny(separator + "}", isQuoted && operator.matches(":?[-=+?]"));
        return cursor.peek() != '}' && cursor.skip(separator) ? List.of(first, upToAny("}", false)) : List.of(first);
    }
}
