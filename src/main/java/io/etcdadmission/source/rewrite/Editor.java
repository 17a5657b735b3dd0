package io.etcdadmission.source.rewrite;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.source.SourceText;
import io.etcdadmission.source.TextEdit;
import io.etcdadmission.yaml.Located;
import io.etcdadmission.yaml.Notation;
import io.etcdadmission.yaml.Span;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Works out the smallest edits that turn a document's text into that of the patched document. */
final class Editor {
    private final TextLayout layout;
    private final Notation notation;
    private final List<TextEdit> edits = new ArrayList<>();

    Editor(SourceText source, Notation notation) {
        this.layout = new TextLayout(source, notation);
        this.notation = notation;
    }

    List<TextEdit> editsOf(Node root) {
        edit(root);
        // The sort is stable, so of two additions in one place, the one to the inner value stays first.
        edits.sort(Comparator.comparingInt(TextEdit::start).thenComparingInt(TextEdit::end));
        return edits;
    }

    /** Whether the value can be written into a block of text without a change of its style. */
    static boolean fitsInBlock(Span block, JsonNode value) {
        return value.isTextual() && WordEdits.suffice(block.spelling(), value.textValue());
    }

    private void edit(Node parent) {
        if (!parent.isOpened()) {
            return;
        }
        boolean isFlow = parent.original.span().style() == Span.Style.FLOW;
        ValueWriter writer = new ValueWriter(notation, isFlow);
        List<Node> written =
                parent.children().stream().filter(child -> !child.isAdded()).toList();
        List<Node> kept = written.stream().filter(child -> !child.isRemoved).toList();
        List<Node> added = parent.children().stream()
                .filter(child -> child.isAdded() && !child.isRemoved)
                .toList();
        for (Node child : kept) {
            if (child.isRenamed) {
                Span key = child.original.key();
                edits.add(new TextEdit(layout.start(key), layout.end(key), writer.string(child.name, key.style())));
            }
            if (child.replacement == null) {
                edit(child);
            } else {
                replace(child.original.span(), child.replacement, writer);
            }
        }
        if (!added.isEmpty()) {
            edits.add(isFlow ? addInFlow(parent, kept, added) : addInBlock(parent, written, added));
        } else if (!isFlow && kept.isEmpty() && !written.isEmpty()) {
            markEmpty(parent.original);
        }
        if (kept.size() < written.size()) {
            edits.addAll(isFlow ? removeInFlow(written, kept) : removeInBlock(parent, written));
        }
    }

    private void replace(Span span, JsonNode value, ValueWriter writer) {
        int start = layout.start(span);
        int end = layout.end(span);
        boolean isFolded = span.style() == Span.Style.PLAIN && end > layout.lineEnd(start) && fitsInBlock(span, value);
        if (span.style() == Span.Style.BLOCK_SCALAR || isFolded) {
            edits.addAll(WordEdits.of(layout.text(), start, end, span.spelling(), value.textValue()));
        } else {
            boolean followsColon = start == end && notation == Notation.YAML;
            edits.add(new TextEdit(start, end, (followsColon ? " " : "") + writer.inline(value, span.style())));
        }
    }

    private TextEdit addInFlow(Node parent, List<Node> kept, List<Node> added) {
        ValueWriter writer = new ValueWriter(notation, true);
        Located last = kept.isEmpty() ? null : kept.get(kept.size() - 1).original;
        Span.Style style = last == null ? Span.Style.PLAIN : styleOf(last);
        String gap = last != null && layout.startsLine(layout.start(last))
                ? layout.newline(layout.start(last)) + layout.before(layout.start(last))
                : " ";
        String text = added.stream()
                .map(node -> parent.original.json().isArray()
                        ? writer.inline(requireNonNull(node.replacement), style)
                        : writer.member(node.name, requireNonNull(node.replacement), style))
                .collect(joining("," + gap, last == null ? "" : "," + gap, ""));
        int at = last == null ? layout.start(parent.original.span()) + 1 : layout.end(last);
        return new TextEdit(at, at, text);
    }

    private TextEdit addInBlock(Node parent, List<Node> written, List<Node> added) {
        ValueWriter writer = new ValueWriter(notation, false);
        Located last = written.get(written.size() - 1).original;
        boolean isList = parent.original.json().isArray();
        int start = isList ? layout.start(parent.original.span()) : layout.start(written.get(0).original);
        // Before a variable's name there may be the word export, which the new one needs too.
        String indent = notation == Notation.VARIABLES
                ? layout.before(start)
                : " ".repeat(layout.before(start).length());
        String newline = layout.newline(start);
        StringBuilder text = new StringBuilder();
        for (Node node : added) {
            JsonNode value = requireNonNull(node.replacement);
            text.append(indent)
                    .append(
                            isList
                                    ? "- " + String.join(newline + indent + "  ", writer.lines(value, styleOf(last)))
                                    : String.join(newline + indent, writer.lines(node.name, value, styleOf(last))))
                    .append(newline);
        }
        int end = layout.end(parent.original);
        int at = layout.nextLine(end);
        return new TextEdit(
                at,
                at,
                at > layout.lineEnd(end)
                        ? text.toString()
                        : newline + text.substring(0, text.length() - newline.length()));
    }

    /** The style of the first key or scalar in an entry, for a new entry to copy. */
    private static Span.Style styleOf(Located entry) {
        return entry.key().equals(Span.NONE)
                ? entry.children().values().stream()
                        .findFirst()
                        .map(Editor::styleOf)
                        .orElse(entry.span().style())
                : entry.key().style();
    }

    /** Without brackets, a block that has lost all of its entries would be null. */
    private void markEmpty(Located block) {
        String brackets = block.json().isArray() ? "[]" : "{}";
        if (!block.key().equals(Span.NONE)) {
            int afterColon = layout.nextToken(layout.end(block.key())) + 1;
            edits.add(new TextEdit(afterColon, afterColon, " " + brackets));
        }
    }

    private List<TextEdit> removeInFlow(List<Node> written, List<Node> kept) {
        EntryRemover remover = new EntryRemover(layout, layout.start(written.get(0).original));
        boolean lacksComma = false;
        for (Node node : written) {
            if (node.isRemoved) {
                remover.entry(layout.start(node.original), node.original);
                lacksComma = !remover.comma(node.original, true);
            }
        }
        if (lacksComma && !kept.isEmpty()) {
            remover.comma(kept.get(kept.size() - 1).original, false);
        }
        return remover.edits();
    }

    private List<TextEdit> removeInBlock(Node parent, List<Node> written) {
        int next = layout.start(parent.original.span());
        EntryRemover remover = new EntryRemover(layout, next);
        for (Node node : written) {
            if (node.isRemoved) {
                int start = notation == Notation.VARIABLES
                        ? layout.lineStart(layout.start(node.original))
                        : layout.nextToken(next);
                remover.entry(start, node.original);
            }
            next = layout.end(node.original);
        }
        return remover.edits();
    }
}
