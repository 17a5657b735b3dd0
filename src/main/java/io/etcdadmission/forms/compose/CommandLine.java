package io.etcdadmission.forms.compose;

import io.etcdadmission.shell.Text;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** Splits a {@code command} that is one string. No shell is involved, and a shell's operator ends it in silence. */
final class CommandLine {
    private CommandLine() {}

    static List<Text> wordsOf(Text line) {
        String text = line.toString();
        List<Text> words = new ArrayList<>();
        List<Text> word = new ArrayList<>();
        char quote = 0;
        for (int next = 0; next < text.length(); next++) {
            char character = text.charAt(next);
            if (character == '\\' && quote != '\'' && next + 1 < text.length()) {
                next++;
                word.add(line.part(next, next + 1));
            } else if (quote == 0 ? character == '"' || character == '\'' : character == quote) {
                quote = quote == 0 ? character : 0;
                word.add(Text.EMPTY);
            } else if (quote == 0 && ";&|<>".indexOf(character) >= 0) {
                // The number of a stream goes with its arrow.
                if (character == '>'
                        && !word.isEmpty()
                        && StringUtils.isNumeric(word.get(0).toString())) {
                    word.clear();
                }
                break;
            } else if (quote != 0 || !Character.isWhitespace(character)) {
                word.add(line.part(next, next + 1));
            } else if (!word.isEmpty()) {
                words.add(Text.join(word, ""));
                word.clear();
            }
        }
        if (!word.isEmpty()) {
            words.add(Text.join(word, ""));
        }
        return words;
    }
}
