package io.etcdadmission.yaml;

import io.etcdadmission.etcd.GoValues;
import java.io.IOException;
import java.io.LineNumberReader;
import java.io.Reader;
import java.util.Optional;

/** The text up to the next {@code ---}. kubectl cuts a file there before it parses any YAML. */
final class DocumentReader extends Reader {
    private static final String SEPARATOR = "---";
    private static final String RENDERED_FROM = "# Source: ";
    private static final char NO_BREAK_SPACE = '\u00a0';

    private final LineNumberReader lines;
    private String line = "";
    private int position;
    private int length;
    private Optional<String> template = Optional.empty();
    private boolean isAtEnd;
    private boolean isLast;
    private boolean mentionsEtcd;
    private String likelyFix = "correct the syntax";

    DocumentReader(LineNumberReader lines) {
        this.lines = lines;
    }

    @Override
    public int read(char[] buffer, int offset, int room) throws IOException {
        if (position == line.length() && !nextLine()) {
            return -1;
        }
        int count = Math.min(room, line.length() - position);
        line.getChars(position, position + count, buffer, offset);
        position += count;
        return count;
    }

    /** Skips what is left, and says whether another document follows. */
    boolean finish() throws IOException {
        while (!isAtEnd) {
            nextLine();
        }
        return !isLast;
    }

    /** How many code points have been read, with the separator at the end. */
    int length() {
        return length;
    }

    Optional<String> template() {
        return template;
    }

    boolean mentionsEtcd() {
        return mentionsEtcd;
    }

    /** The likely fix for a syntax error, whose cause often lies above the place where the parser gives up. */
    String likelyFix() {
        return likelyFix;
    }

    private boolean nextLine() throws IOException {
        if (isAtEnd) {
            return false;
        }
        String next = lines.readLine();
        if (next != null) {
            if (length == 0 && next.startsWith(RENDERED_FROM) && next.contains("/templates/")) {
                template = Optional.of(next.substring(RENDERED_FROM.length()).strip());
            }
            length += next.codePointCount(0, next.length()) + 1;
        }
        isLast = next == null;
        isAtEnd = next == null || isSeparator(next);
        line = isAtEnd ? "" : next + "\n";
        position = 0;
        mentionsEtcd = mentionsEtcd || line.contains("etcd") || line.contains("Etcd");
        if (line.indexOf(NO_BREAK_SPACE) >= 0) {
            likelyFix =
                    "if the no-break space in line " + lines.getLineNumber() + " is a mistake, write an ordinary space";
        } else if (line.contains("\\'")) {
            likelyFix = "if line " + lines.getLineNumber() + " has \\' between double quotes, remove the backslash";
        } else if (line.contains("{{")) {
            likelyFix = "if this is a template, check it rendered";
        }
        return !isAtEnd;
    }

    private boolean isSeparator(String text) {
        if (!text.startsWith(SEPARATOR)) {
            return false;
        }
        String rest = GoValues.trim(text.substring(SEPARATOR.length()));
        if (!rest.isEmpty() && !rest.startsWith("#")) {
            throw Unreadable.file(
                    lines.getLineNumber(), "only a comment may follow ---; move the rest to the next line");
        }
        return true;
    }

    /** The file stays open for the next document. */
    @Override
    public void close() {}
}
