package io.etcdadmission.yaml;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** JSON objects, one after another. */
final class JsonDocuments implements Documents {
    private static final int LOOKAHEAD = 256 * 1024;
    // A separate factory, as the shared mapper's limit on tokens would count the whole file.
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNameLength(Limits.OBJECT_CHARACTERS)
                    .build())
            .disable(StreamReadFeature.AUTO_CLOSE_SOURCE)
            .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
            .build();

    private final PacedReader text;
    private final JsonParser parser;
    private boolean isAtStart;

    JsonDocuments(Reader text) throws IOException {
        this.text = new PacedReader(text, Limits.RUN_CHARACTERS);
        this.parser = FACTORY.createParser(this.text);
    }

    /**
     * Whether the text is JSON by kubectl's test: it starts with a brace, and its first two values are well-formed.
     * Anything else is YAML.
     */
    static boolean areAhead(BufferedReader text) throws IOException {
        text.mark(2 * LOOKAHEAD);
        boolean opensObject = false;
        try (JsonParser probe = FACTORY.createParser(new PacedReader(text, LOOKAHEAD))) {
            opensObject = probe.nextToken() == JsonToken.START_OBJECT;
            if (opensObject) {
                probe.skipChildren().nextToken();
                probe.skipChildren();
            }
            return opensObject;
        } catch (PacedReader.Overrun soundSoFar) {
            return opensObject;
        } catch (JsonProcessingException e) {
            return false;
        } finally {
            text.reset();
        }
    }

    @Override
    public boolean advance() throws IOException {
        return guarded(() -> {
            while (!parser.getParsingContext().inRoot()) {
                step();
            }
            isAtStart = step() != null;
            return isAtStart;
        });
    }

    @Override
    public Token next() throws IOException {
        return guarded(() -> {
            JsonToken token = isAtStart ? parser.currentToken() : step();
            isAtStart = false;
            return convert(
                    Objects.requireNonNull(token), parser.currentTokenLocation().getLineNr());
        });
    }

    private @Nullable JsonToken step() throws IOException {
        text.noteProgress();
        return parser.nextToken();
    }

    private Token convert(JsonToken token, int line) throws IOException {
        int start = (int) parser.currentTokenLocation().getCharOffset();
        Span bracket = new Span(start, start + 1, Span.Style.FLOW, "");
        return switch (token) {
            case START_OBJECT -> new Token(Token.Kind.OBJECT, line, MissingNode.getInstance(), bracket);
            case START_ARRAY -> new Token(Token.Kind.LIST, line, MissingNode.getInstance(), bracket);
            case END_OBJECT, END_ARRAY -> new Token(Token.Kind.END, line, MissingNode.getInstance(), bracket);
            default -> new Token(Token.Kind.SCALAR, line, scalar(token, line), spanOfScalar(token, start));
        };
    }

    /** The parser has read past a key by now, and does not tell where that ended. Its escapes are not counted. */
    private Span spanOfScalar(JsonToken token, int start) throws IOException {
        String text = parser.getText();
        return switch (token) {
            case FIELD_NAME -> new Span(start, start + text.length() + 2, Span.Style.DOUBLE_QUOTED, text);
            case VALUE_STRING ->
                new Span(start, (int) parser.currentLocation().getCharOffset(), Span.Style.DOUBLE_QUOTED, text);
            default -> new Span(start, start + text.length(), Span.Style.PLAIN, text);
        };
    }

    @Override
    public Notation notation() {
        return Notation.JSON;
    }

    private JsonNode scalar(JsonToken token, int line) throws IOException {
        return switch (token) {
            case VALUE_NULL -> NullNode.getInstance();
            case VALUE_TRUE, VALUE_FALSE -> BooleanNode.valueOf(token == JsonToken.VALUE_TRUE);
            case VALUE_NUMBER_INT -> Scalars.integer(parser.getBigIntegerValue());
            case VALUE_NUMBER_FLOAT -> Scalars.real(parser.getDoubleValue(), line);
            default -> TextNode.valueOf(parser.getText());
        };
    }

    private interface Parsing<T> {
        T run() throws IOException;
    }

    private <T> T guarded(Parsing<T> parsing) throws IOException {
        try {
            return parsing.run();
        } catch (PacedReader.Overrun e) {
            throw Limits.runTooLong(parser.currentLocation().getLineNr());
        } catch (StreamConstraintsException e) {
            throw Unreadable.file(
                    parser.currentLocation().getLineNr(),
                    "a number is too long, or the JSON is nested too deeply; shorten or flatten it");
        } catch (JsonProcessingException e) {
            JsonLocation at = Objects.requireNonNullElse(e.getLocation(), parser.currentLocation());
            throw Unreadable.file(
                    at.getLineNr(),
                    "the JSON is malformed or truncated at column " + at.getColumnNr() + "; correct the JSON");
        }
    }
}
