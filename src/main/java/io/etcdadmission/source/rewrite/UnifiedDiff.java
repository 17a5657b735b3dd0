package io.etcdadmission.source.rewrite;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import com.github.difflib.patch.AbstractDelta;
import com.github.difflib.patch.ChangeDelta;
import com.github.difflib.patch.Chunk;
import com.github.difflib.patch.Patch;
import io.etcdadmission.source.SourceText;
import io.etcdadmission.source.TextEdit;
import io.etcdadmission.text.UserText;
import java.io.PrintWriter;
import java.util.List;

/** Prints edits as a unified diff. The edits say where the texts differ, so no search for that is needed. */
final class UnifiedDiff {
    private static final int CONTEXT_LINES = 3;

    private UnifiedDiff() {}

    static void print(String file, SourceText source, List<TextEdit> edits, PrintWriter out) {
        Patch<String> patch = new Patch<>();
        int growth = 0;
        for (int next = 0; next < edits.size(); ) {
            int first = source.lineOf(edits.get(next).start());
            int start = source.startOf(first);
            StringBuilder revised = new StringBuilder();
            int copied = start;
            int end = start;
            // Edits on the same line, or on lines that follow each other, make one change.
            for (;
                    next < edits.size()
                            && (end == start
                                    || source.startOf(source.lineOf(
                                                    edits.get(next).start()))
                                            <= end);
                    next++) {
                TextEdit edit = edits.get(next);
                revised.append(source.text(), copied, edit.start()).append(edit.text());
                copied = edit.end();
                end = source.startOf(source.lineOf(copied) + 1);
            }
            List<String> before = lines(source, start, source.text().substring(start, end));
            List<String> after = lines(
                    source, start, revised.append(source.text(), copied, end).toString());
            for (AbstractDelta<String> delta : DiffUtils.diff(before, after).getDeltas()) {
                patch.addDelta(
                        new ChangeDelta<>(moved(delta.getSource(), first), moved(delta.getTarget(), first + growth)));
            }
            growth += after.size() - before.size();
        }
        String name = UserText.oneLine(file) + (file.contains(" ") ? "\t" : "");
        List<String> diff =
                UnifiedDiffUtils.generateUnifiedDiff(name, name, lines(source, 0, source.text()), patch, CONTEXT_LINES);
        for (int i = 0; i < diff.size(); i++) {
            String line = diff.get(i);
            boolean isHeading = i < 2 || line.startsWith("@@");
            out.print(line + (isHeading ? "\n" : line.endsWith("\n") ? "" : "\n\\ No newline at end of file\n"));
        }
    }

    private static Chunk<String> moved(Chunk<String> chunk, int lines) {
        return new Chunk<>(chunk.getPosition() + lines, chunk.getLines());
    }

    /** Each line keeps its end, and the first its byte order mark, so that patch finds them in the file. */
    private static List<String> lines(SourceText source, int start, String text) {
        return text.isEmpty()
                ? List.of()
                : List.of(((start == 0 && source.hasMark() ? "\ufeff" : "") + text).split("(?<=\n)"));
    }
}
