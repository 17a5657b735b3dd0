package io.etcdadmission.source.rewrite;

import io.etcdadmission.source.SourceText;
import io.etcdadmission.yaml.Located;
import io.etcdadmission.yaml.Notation;
import io.etcdadmission.yaml.Span;

/** Finds the punctuation and the lines around the values of a document. All results are indexes in the text. */
record TextLayout(SourceText source, Notation notation) {
    String text() {
        return source.text();
    }

    int start(Span span) {
        return source.indexOf(span.start(), notation);
    }

    int end(Span span) {
        int end = source.indexOf(span.end(), notation);
        while (span.style() == Span.Style.BLOCK_SCALAR && Character.isWhitespace(at(end - 1))) {
            end--;
        }
        return end;
    }

    /** Where a member's key starts, or else where the value does. */
    int start(Located value) {
        return start(value.key().equals(Span.NONE) ? value.span() : value.key());
    }

    int end(Located value) {
        return value.span().style() == Span.Style.BLOCK
                ? value.children().values().stream().mapToInt(this::end).max().orElse(start(value.span()))
                : end(value.span());
    }

    /** The character, or a line feed outside the text. */
    char at(int index) {
        return index >= 0 && index < text().length() ? text().charAt(index) : '\n';
    }

    static boolean isBreak(char character) {
        return character == '\n' || character == '\r';
    }

    int afterSpaces(int index) {
        int next = index;
        while (at(next) == ' ' || at(next) == '\t') {
            next++;
        }
        return next;
    }

    /** The next character that is neither white space nor in a comment. */
    int nextToken(int index) {
        int next = index;
        while (next < text().length() && (Character.isWhitespace(at(next)) || at(next) == '#')) {
            next = at(next) == '#' ? lineEnd(next) : next + 1;
        }
        return next;
    }

    int lineStart(int index) {
        int start = index;
        while (!isBreak(at(start - 1))) {
            start--;
        }
        return start;
    }

    int lineEnd(int index) {
        int end = index;
        while (!isBreak(at(end))) {
            end++;
        }
        return end;
    }

    int nextLine(int index) {
        int end = lineEnd(index);
        return Math.min(text().length(), end + (text().startsWith("\r\n", end) ? 2 : 1));
    }

    /** The line end that is in use near an index. */
    String newline(int index) {
        int end = lineEnd(index) < text().length() ? lineEnd(index) : Math.max(0, lineStart(index) - 1);
        if (at(end) == '\r') {
            return at(end + 1) == '\n' ? "\r\n" : "\r";
        }
        return at(end - 1) == '\r' ? "\r\n" : "\n";
    }

    boolean startsLine(int index) {
        return afterSpaces(lineStart(index)) == index;
    }

    /** What stands before an index on its line. */
    String before(int index) {
        return text().substring(lineStart(index), index);
    }
}
