package io.etcdadmission.yaml;

import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.ScalarEvent;

/**
 * Where a value or a key is in the text of its file, and how it is written there. The ends count as {@link Notation} says.
 *
 * @param end for a list or an object in block style, it means nothing
 * @param spelling the text of a scalar before it was given a type
 * @param isShared whether it has an anchor, lies below one, or is an alias
 * @param isRegular false for a list or an object that has a tag, a key twice or a merge, and for a variable that has several lines
 */
public record Span(int start, int end, Style style, String spelling, boolean isShared, boolean isRegular) {
    public static final Span NONE = new Span(0, 0, Style.PLAIN, "");

    public enum Style {
        PLAIN,
        SINGLE_QUOTED,
        DOUBLE_QUOTED,
        /** A scalar after {@code |} or {@code >}. */
        BLOCK_SCALAR,
        /** A list or an object in brackets. */
        FLOW,
        BLOCK
    }

    public Span(int start, int end, Style style, String spelling) {
        this(start, end, style, spelling, false, true);
    }

    /** The span of a YAML event, in a document that starts at the offset. */
    static Span of(Event event, int offset) {
        Style style = Style.PLAIN;
        if (event instanceof ScalarEvent scalar) {
            style = switch (scalar.getScalarStyle()) {
                case SINGLE_QUOTED -> Style.SINGLE_QUOTED;
                case DOUBLE_QUOTED -> Style.DOUBLE_QUOTED;
                case LITERAL, FOLDED -> Style.BLOCK_SCALAR;
                default -> Style.PLAIN;
            };
        } else if (event instanceof CollectionStartEvent collection) {
            style = collection.isFlow() ? Style.FLOW : Style.BLOCK;
        }
        return new Span(
                offset + event.getStartMark().getIndex(),
                offset + event.getEndMark().getIndex(),
                style,
                event instanceof ScalarEvent scalar ? scalar.getValue() : "",
                false,
                !(event instanceof CollectionStartEvent collection) || collection.getTag() == null);
    }

    Span until(Span last) {
        return new Span(start, last.end, style, spelling, isShared, isRegular);
    }

    Span shared() {
        return new Span(start, end, style, spelling, true, isRegular);
    }

    public Span irregular() {
        return new Span(start, end, style, spelling, isShared, false);
    }
}
