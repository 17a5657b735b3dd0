package io.etcdadmission.yaml;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.nodes.Tag;

/**
 * One step through a document, the same for YAML and JSON.
 *
 * @param anchor the name that this value defines or, for an alias, refers to
 */
record Token(
        Kind kind,
        int line,
        JsonNode value,
        @Nullable String anchor,
        Span span,
        @Nullable String tag) {
    enum Kind {
        OBJECT,
        LIST,
        /** The end of an object or a list. */
        END,
        SCALAR,
        /** YAML's {@code <<}. */
        MERGE,
        ALIAS
    }

    Token(Kind kind, int line, JsonNode value, Span span) {
        this(kind, line, value, null, span, null);
    }

    /** Converts a YAML event. {@code scalars} computes a scalar's value from its event and line. */
    static Token of(Event event, int line, Span span, BiFunction<ScalarEvent, Integer, JsonNode> scalars) {
        String anchor = event instanceof NodeEvent node ? node.getAnchor() : null;
        if (event instanceof ScalarEvent scalar) {
            boolean merges = scalar.getValue().equals("<<")
                    && (scalar.getTag() == null
                            ? scalar.isPlain()
                            : scalar.getTag().equals(Tag.MERGE.getValue()));
            return new Token(
                    merges ? Kind.MERGE : Kind.SCALAR,
                    line,
                    scalars.apply(scalar, line),
                    anchor,
                    span,
                    scalar.getTag());
        }
        Kind kind = switch (event.getEventId()) {
            case MappingStart -> Kind.OBJECT;
            case SequenceStart -> Kind.LIST;
            case Alias -> Kind.ALIAS;
            default -> Kind.END;
        };
        return new Token(
                kind,
                line,
                MissingNode.getInstance(),
                anchor,
                span,
                event instanceof CollectionStartEvent collection ? collection.getTag() : null);
    }
}
