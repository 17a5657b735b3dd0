package io.etcdadmission.yaml;

import io.etcdadmission.text.UserText;
import java.io.IOException;
import java.io.LineNumberReader;
import java.io.Reader;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserException;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.ReaderException;

/** YAML documents, read as events, so that a long List is never in memory whole. */
public final class YamlDocuments implements Documents {

    private final LoaderOptions options = new LoaderOptions();
    private final PacedReader text;
    private final LineNumberReader lines;
    private DocumentReader document;
    private @Nullable Parser parser;
    private int firstLine = 1;
    private int offset;
    private int depth;
    private boolean hasStarted;

    public YamlDocuments(Reader text) {
        this.text = new PacedReader(text, Limits.RUN_CHARACTERS);
        this.lines = new LineNumberReader(this.text);
        this.document = new DocumentReader(lines);
        options.setCodePointLimit(Integer.MAX_VALUE);
    }

    @Override
    public boolean advance() throws IOException {
        try {
            while (!hasStarted || document.finish()) {
                hasStarted = true;
                if (open()) {
                    return true;
                }
            }
            return false;
        } catch (YAMLException | NumberFormatException | PacedReader.Overrun e) {
            throw explain(e);
        }
    }

    /** Starts the next document. Returns false if it holds nothing but comments. */
    private boolean open() {
        text.noteProgress();
        firstLine = lines.getLineNumber() + 1;
        offset += document.length();
        depth = 0;
        document = new DocumentReader(lines);
        parser = new ParserImpl(new TabsAsSpaces(document), options);
        parser.getEvent();
        return parser.getEvent().is(Event.ID.DocumentStart);
    }

    @Override
    public Token next() throws IOException {
        text.noteProgress();
        try {
            Parser events = Objects.requireNonNull(parser);
            Token token = convert(events.getEvent());
            depth += switch (token.kind()) {
                case OBJECT, LIST -> 1;
                case END -> -1;
                default -> 0;
            };
            if (depth == 0) {
                requireEnd(events);
            }
            return token;
        } catch (YAMLException | NumberFormatException | PacedReader.Overrun e) {
            throw explain(e);
        }
    }

    @Override
    public boolean mayMentionEtcd() throws IOException {
        try {
            document.finish();
        } catch (PacedReader.Overrun e) {
            throw explain(e);
        }
        return document.mentionsEtcd();
    }

    @Override
    public Optional<String> template() {
        return document.template();
    }

    private void requireEnd(Parser events) {
        events.getEvent();
        try {
            Event after = events.getEvent();
            if (!after.is(Event.ID.StreamEnd)) {
                throw secondDocument(after.getStartMark());
            }
        } catch (ParserException moreText) {
            throw secondDocument(moreText.getProblemMark());
        }
    }

    private Token convert(Event event) {
        return Token.of(event, lineOf(event.getStartMark()), Span.of(event, offset), Scalars::of);
    }

    private int lineOf(Mark mark) {
        // At the end of the text, the mark is on a line that the file lacks.
        return Math.min(firstLine + mark.getLine(), lines.getLineNumber());
    }

    private Unreadable explain(RuntimeException failure) throws IOException {
        if (failure instanceof MarkedYAMLException syntax) {
            return explainSyntax(syntax);
        }
        if (failure instanceof ReaderException character) {
            return Unreadable.file(
                    lines.getLineNumber(),
                    "YAML cannot hold the character U+%04X; remove it, or save the file as UTF-8"
                            .formatted(character.getCodePoint()));
        }
        if (failure instanceof NumberFormatException) {
            return Unreadable.document(
                    lines.getLineNumber(), "a \\U escape names no character; correct it, or use single quotes");
        }
        if (failure.getCause() instanceof IOException cause) {
            throw cause;
        }
        return failure instanceof PacedReader.Overrun
                ? Limits.runTooLong(lines.getLineNumber() + 1)
                : Unreadable.document(
                        lines.getLineNumber(),
                        UserText.plain(String.valueOf(failure.getMessage())) + "; correct the syntax");
    }

    private Unreadable explainSyntax(MarkedYAMLException failure) {
        int line = lineOf(failure.getProblemMark());
        if (characterAt(failure.getProblemMark()) == '\t') {
            return Unreadable.document(line, "a tab cannot indent YAML; use spaces");
        }
        // A missing colon or quote is noticed only further down.
        Mark start = failure.getContextMark();
        String context = start == null || lineOf(start) == line
                ? ""
                : " " + failure.getContext() + " from line " + lineOf(start);
        return Unreadable.document(
                line, UserText.oneLine(failure.getProblem() + context) + "; " + document.likelyFix());
    }

    /** The character at the mark, or 0 at the end of the text or without a mark. */
    static int characterAt(@Nullable Mark mark) {
        return mark != null && mark.getPointer() < mark.getBuffer().length ? mark.getBuffer()[mark.getPointer()] : 0;
    }

    private Unreadable secondDocument(Mark mark) {
        return Unreadable.document(
                lineOf(mark),
                "the document has ended, and kubectl may ignore the rest; put --- above this line, or correct the indentation");
    }
}
