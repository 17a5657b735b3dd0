package io.etcdadmission.source.rewrite;

import io.etcdadmission.source.TextEdit;
import io.etcdadmission.yaml.Located;
import io.etcdadmission.yaml.Span;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Takes the removed entries of one list or object out of the text. Their comments stay. */
final class EntryRemover {
    private final TextLayout layout;
    private final int base;
    private final BitSet erased = new BitSet();

    /** Nothing before the line of {@code start} can be erased. */
    EntryRemover(TextLayout layout, int start) {
        this.layout = layout;
        this.base = layout.lineStart(start);
    }

    /** Erases an entry whose dash or key is at {@code start}. */
    void entry(int start, Located entry) {
        int next = start;
        for (Span scalar : scalarsOf(entry).toList()) {
            punctuation(next, layout.start(scalar));
            next = layout.end(scalar);
            erase(layout.start(scalar), next);
        }
        punctuation(next, layout.end(entry));
        erase(layout.end(entry), afterGap(layout.end(entry)));
    }

    /** Erases the comma that follows a value, and answers whether there is one. */
    boolean comma(Located entry, boolean withSpaces) {
        int comma = layout.nextToken(layout.end(entry));
        if (layout.at(comma) != ',') {
            return false;
        }
        int after = layout.afterSpaces(comma + 1);
        erase(comma, withSpaces || isErased(after) ? afterGap(comma + 1) : comma + 1);
        return true;
    }

    /** The spaces before a closing bracket stay, and so do those that a comment needs. */
    private int afterGap(int index) {
        int after = layout.afterSpaces(index);
        int before = index;
        while (isErased(before - 1)) {
            before--;
        }
        boolean isNeeded = layout.at(after) == '#' && !Character.isWhitespace(layout.at(before - 1));
        return isNeeded || "]}".indexOf(layout.at(after)) >= 0 ? index : after;
    }

    private static Stream<Span> scalarsOf(Located value) {
        boolean hasParts = value.json().isContainerNode();
        return Stream.concat(
                Stream.of(value.key()).filter(key -> !key.equals(Span.NONE)),
                hasParts
                        ? value.children().values().stream().flatMap(EntryRemover::scalarsOf)
                        : Stream.of(value.span()));
    }

    private void punctuation(int start, int end) {
        for (int next = start; next < end; ) {
            char character = layout.at(next);
            if (character == '#' || TextLayout.isBreak(character)) {
                next = layout.afterSpaces(layout.nextLine(next));
            } else {
                erase(next, next + 1);
                next++;
            }
        }
    }

    private void erase(int start, int end) {
        erased.set(start - base, end - base);
    }

    private boolean isErased(int index) {
        return index >= base && erased.get(index - base);
    }

    /** The edits. A line that has nothing left on it goes as a whole. */
    List<TextEdit> edits() {
        for (int at = erased.nextSetBit(0); at >= 0; ) {
            int start = layout.lineStart(base + at);
            int next = layout.nextLine(base + at);
            if (IntStream.range(start, next).allMatch(i -> isErased(i) || Character.isWhitespace(layout.at(i)))) {
                erase(start, next);
            }
            at = erased.nextSetBit(next - base);
        }
        List<TextEdit> edits = new ArrayList<>();
        for (int at = erased.nextSetBit(0); at >= 0; at = erased.nextSetBit(erased.nextClearBit(at))) {
            edits.add(new TextEdit(base + at, base + erased.nextClearBit(at), ""));
        }
        return edits;
    }
}
