package io.etcdadmission.yaml;

import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.reader.UnicodeReader;

/**
 * Reads a file of our own settings. Unlike a manifest, it follows the YAML specification and may not repeat a key. Its
 * scalars stay the text that was written, so {@code 3.10} and {@code no} keep their spelling.
 */
public final class ConfigFile implements Documents {
    private static final int MAX_CHARACTERS = 1024 * 1024;
    private static final Set<String> NULLS = Set.of("", "~", "null", "Null", "NULL");

    private final Parser events;

    private ConfigFile(InputStream bytes) {
        LoaderOptions options = new LoaderOptions();
        options.setCodePointLimit(MAX_CHARACTERS);
        events = new ParserImpl(new StreamReader(new UnicodeReader(bytes)), options);
    }

    /** The file's one document, or {@link Located#ABSENT} when it has none. Fails with {@link Unreadable}. */
    public static Located read(Path file) {
        try (InputStream bytes = Files.newInputStream(file)) {
            return new ConfigFile(bytes).onlyDocument();
        } catch (NoSuchFileException e) {
            throw Unreadable.file(0, "there is no such file");
        } catch (MarkedYAMLException e) {
            String fix = YamlDocuments.characterAt(e.getContextMark()) == '*'
                    ? "put a pattern that starts with * in quotes"
                    : "correct the YAML";
            throw Unreadable.file(e.getProblemMark().getLine() + 1, e.getProblem() + "; " + fix);
        } catch (IOException | YAMLException | NumberFormatException e) {
            throw Unreadable.file(
                    0,
                    e.getCause() instanceof CharacterCodingException
                            ? "the file is not UTF-8; save it as UTF-8"
                            : "cannot read it: " + e.getMessage());
        }
    }

    /** Reads a file's lines again, to say where a mistake is. Empty for a pipe, which can be read only once. */
    public static List<String> lines(Path file) {
        if (!Files.isRegularFile(file)) {
            return List.of();
        }
        try (BufferedReader text = new BufferedReader(new UnicodeReader(Files.newInputStream(file)))) {
            return text.lines().toList();
        } catch (IOException e) {
            throw Unreadable.file(0, "cannot read it: " + e.getMessage());
        }
    }

    private Located onlyDocument() throws IOException {
        TreeBuilder builder = TreeBuilder.strict(this);
        Located only = Located.ABSENT;
        while (advance()) {
            Located document = builder.document();
            if (document.json().isNull()) {
                continue;
            }
            if (!only.json().isMissingNode()) {
                throw Unreadable.file(document.line(), "a second document starts here; keep one");
            }
            only = document;
        }
        return only;
    }

    @Override
    public boolean advance() {
        while (!events.checkEvent(Event.ID.StreamEnd)) {
            if (events.getEvent().is(Event.ID.DocumentStart)) {
                return true;
            }
        }
        return false;
    }

    @Override
    public Token next() {
        Event event = events.getEvent();
        return Token.of(
                event,
                event.getStartMark().getLine() + 1,
                Span.NONE,
                (scalar, line) -> isNull(scalar) ? NullNode.getInstance() : TextNode.valueOf(scalar.getValue()));
    }

    private static boolean isNull(ScalarEvent scalar) {
        return scalar.getTag() == null
                ? scalar.isPlain() && NULLS.contains(scalar.getValue())
                : scalar.getTag().equals(Tag.NULL.getValue());
    }
}
