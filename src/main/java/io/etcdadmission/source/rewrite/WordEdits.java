package io.etcdadmission.source.rewrite;

import com.github.difflib.DiffUtils;
import com.github.difflib.patch.AbstractDelta;
import io.etcdadmission.source.TextEdit;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Changes the words of a block or of a file of plain text where they stand, so that its layout stays. */
final class WordEdits {
    private static final Pattern WORD = Pattern.compile("\\S++");

    private WordEdits() {}

    /** Whether the new text only replaces or drops words. Nothing tells how white space would have to be written. */
    static boolean suffice(String before, String after) {
        return !after.isBlank()
                && deltas(before, after).stream()
                        .allMatch(delta ->
                                delta.getTarget().size() <= delta.getSource().size());
    }

    /** The edits of the text between two indexes, which ends with the words of {@code before}. */
    static List<TextEdit> of(String text, int start, int end, String before, String after) {
        List<MatchResult> all = WORD.matcher(text).region(start, end).results().toList();
        List<MatchResult> written = all.subList(all.size() - wordsOf(before).size(), all.size());
        List<TextEdit> edits = new ArrayList<>();
        for (AbstractDelta<String> delta : deltas(before, after)) {
            int first = delta.getSource().getPosition();
            int kept = delta.getTarget().size();
            int last = first + delta.getSource().size() - 1;
            for (int i = 0; i < kept; i++) {
                edits.add(new TextEdit(
                        written.get(first + i).start(),
                        written.get(first + i).end(),
                        delta.getTarget().getLines().get(i)));
            }
            if (first + kept <= last) {
                edits.add(
                        first + kept > 0
                                ? new TextEdit(
                                        written.get(first + kept - 1).end(),
                                        written.get(last).end(),
                                        "")
                                : new TextEdit(
                                        written.get(0).start(),
                                        written.get(last + 1).start(),
                                        ""));
            }
        }
        return edits;
    }

    private static List<AbstractDelta<String>> deltas(String before, String after) {
        return DiffUtils.diff(wordsOf(before), wordsOf(after)).getDeltas();
    }

    private static List<String> wordsOf(String text) {
        return WORD.matcher(text).results().map(MatchResult::group).toList();
    }
}
