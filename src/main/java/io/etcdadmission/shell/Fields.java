package io.etcdadmission.shell;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** Collects the words that expansions make, and splits them as the variable IFS says. */
final class Fields {
    private final Optional<Text> separators;
    private final List<Text> done = new ArrayList<>();
    private final List<Text> current = new ArrayList<>();
    private boolean hasWildcard;

    /** Without separators, nothing is split. */
    Fields(Optional<Text> separators) {
        this.separators = separators;
    }

    /** Adds to the current word, which then exists even if it is empty. */
    void addQuoted(Text text) {
        current.add(text);
    }

    void addUnquoted(Text text) {
        hasWildcard |= separators.isPresent() && StringUtils.containsAny(text.toString(), '*', '?');
        if (!text.isEmpty()) {
            current.add(text);
        }
    }

    /** Adds the result of an expansion that has no quotes. */
    void addSplit(Text text) {
        if (separators.filter(known -> !known.isKnown()).isPresent()) {
            addUnquoted(Text.UNKNOWN);
            return;
        }
        String characters = text.toString();
        String splitting = separators.orElse(Text.EMPTY).toString();
        int start = 0;
        for (int i = 0; i < characters.length(); i++) {
            if (splitting.indexOf(characters.charAt(i)) >= 0) {
                addUnquoted(text.part(start, i));
                if (current.isEmpty() && !Character.isWhitespace(characters.charAt(i))) {
                    throw new Unfollowable("it splits a list that has an empty entry");
                }
                endWord();
                start = i + 1;
            }
        }
        addUnquoted(text.from(start));
    }

    void endWord() {
        if (!current.isEmpty()) {
            Text word = Text.join(current, "");
            // The names of files take the place of a pattern, but no file is named like a flag.
            done.add(hasWildcard && !word.toString().startsWith("-") ? Text.UNKNOWN : word);
        }
        current.clear();
        hasWildcard = false;
    }

    List<Text> words() {
        endWord();
        return done;
    }
}
