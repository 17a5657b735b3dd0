package io.etcdadmission.shell;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.CharUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A place in a script that is being parsed. */
final class Cursor {
    static final char END = '\0';

    private record HereDocument(String delimiter, boolean dropsTabs) {}

    final Budget budget;

    /** Takes each flag that stands where a command should, as one does after a line without its backslash. */
    final Consumer<Text> strayFlags;

    private final Text text;
    private final String characters;
    private final List<HereDocument> pending = new ArrayList<>();
    private int position;

    Cursor(Text text, Budget budget, Consumer<Text> strayFlags) {
        this.strayFlags = strayFlags;
        budget.charge(text.length());
        this.text = text;
        this.characters = text.toString();
        this.budget = budget;
    }

    char peek() {
        return peek(0);
    }

    char peek(int ahead) {
        return position + ahead < characters.length() ? characters.charAt(position + ahead) : END;
    }

    boolean isAtEnd() {
        return position == characters.length();
    }

    boolean isAt(String start) {
        return characters.startsWith(start, position);
    }

    static boolean endsWord(char character) {
        return character == END || " \t\n;&|()<>".indexOf(character) >= 0;
    }

    boolean isAtWord(String word) {
        return isAt(word) && endsWord(peek(word.length()));
    }

    Text take(int count) {
        if (count < 0 || position + count > characters.length()) {
            throw malformed();
        }
        position += count;
        return text.part(position - count, position);
    }

    /** Takes one character and, if it is a part of a name, those like it that follow. None of them ends a word anywhere. */
    Text takePlain() {
        int end = position + 1;
        while (isPlain(peek()) && end < characters.length() && isPlain(characters.charAt(end))) {
            end++;
        }
        return take(end - position);
    }

    private static boolean isPlain(char character) {
        return CharUtils.isAsciiAlphanumeric(character) || character == '-' || character == '.' || character == '_';
    }

    /** Takes the characters before the next such one, and skips that. */
    Text takeUpTo(char last) {
        Text taken = take(characters.indexOf(last, position) - position);
        position++;
        return taken;
    }

    boolean skip(String start) {
        boolean isThere = isAt(start);
        position += isThere ? start.length() : 0;
        return isThere;
    }

    /** Takes what the pattern matches here, or returns null. */
    @Nullable
    MatchResult skip(Pattern pattern) {
        Matcher match = pattern.matcher(characters).region(position, characters.length());
        if (!match.lookingAt()) {
            return null;
        }
        position = match.end();
        return match;
    }

    Text textOf(MatchResult match, int group) {
        return text.part(match.start(group), match.end(group));
    }

    boolean skipWord(String word) {
        return isAtWord(word) && skip(word);
    }

    void expect(String start) {
        if (!skip(start)) {
            throw malformed();
        }
    }

    /** Skips spaces, continued lines and a comment. */
    void skipBlanks() {
        while (skip(" ") || skip("\t") || skip("\\\n")) {
            budget.charge(1);
        }
        if (peek() == '#') {
            position = endOfLine();
        }
    }

    /** Skips blanks and the ends of lines, with the here-documents that start there. */
    void skipLines() {
        for (skipBlanks(); skip("\n"); skipBlanks()) {
            pending.forEach(this::skipBody);
            pending.clear();
        }
    }

    void expectHereDocument(String delimiter, boolean dropsTabs) {
        pending.add(new HereDocument(delimiter, dropsTabs));
    }

    private void skipBody(HereDocument document) {
        while (!isAtEnd()) {
            String line = characters.substring(position, endOfLine());
            position = Math.min(characters.length(), endOfLine() + 1);
            if (document.delimiter.equals(document.dropsTabs ? StringUtils.stripStart(line, "\t") : line)) {
                return;
            }
        }
    }

    private int endOfLine() {
        int end = characters.indexOf('\n', position);
        return end < 0 ? characters.length() : end;
    }

    static Unfollowable malformed() {
        return new Unfollowable("it has a syntax error, or syntax that is not known");
    }
}
