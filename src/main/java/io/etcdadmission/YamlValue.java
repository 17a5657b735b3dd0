package io.etcdadmission;

import static io.etcdadmission.text.UserText.quoted;

import io.etcdadmission.text.Spelling;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.reader.UnicodeReader;

/**
 * A value of a configuration file, which knows its place so that an error can name it. Scalars are the text that was
 * written, so {@code 3.10} and {@code no} keep their spelling.
 *
 * @param node null when the value is absent
 */
record YamlValue(String path, @Nullable Node node) {
    static final class Invalid extends RuntimeException {
        private static final long serialVersionUID = 1;

        Invalid(String message) {
            super(message);
        }
    }

    private static final int MAX_CHARACTERS = 1024 * 1024;
    private static final int MAX_MERGE_DEPTH = 5;
    private static final String SPACE_AFTER_COLON = "write a space after each colon";

    static YamlValue read(Path file) {
        LoaderOptions options = new LoaderOptions();
        options.setCodePointLimit(MAX_CHARACTERS);
        try (InputStream bytes = Files.newInputStream(file)) {
            List<Node> documents = new ArrayList<>();
            new Yaml(options).composeAll(new UnicodeReader(bytes)).forEach(documents::add);
            documents.removeIf(document -> document.getTag().equals(Tag.NULL));
            if (documents.size() > 1) {
                throw new YamlValue("", documents.get(1)).invalid("a second document starts here; keep one");
            }
            return new YamlValue("", documents.isEmpty() ? null : documents.get(0));
        } catch (NoSuchFileException e) {
            throw new Invalid("there is no such file");
        } catch (MarkedYAMLException e) {
            boolean inAlias = String.valueOf(e.getContext()).contains("alias")
                    || e.getProblem().contains("alias");
            String fix = inAlias ? "put a pattern that starts with * in quotes" : "correct the YAML";
            throw new Invalid("line " + (e.getProblemMark().getLine() + 1) + ": " + e.getProblem() + "; " + fix);
        } catch (IOException | YAMLException e) {
            throw new Invalid(
                    e.getCause() instanceof CharacterCodingException
                            ? "it is not UTF-8; save it as that"
                            : "cannot read it: " + e.getMessage());
        }
    }

    boolean isAbsent() {
        return node == null || node.getTag().equals(Tag.NULL);
    }

    String text() {
        if (!(node instanceof ScalarNode scalar)
                || isAbsent()
                || scalar.getValue().isBlank()) {
            throw invalid("expected a single value; write one");
        }
        return scalar.getValue();
    }

    /** The choice that prints as this value. */
    <T> T oneOf(List<T> choices, String kind) {
        List<String> names = choices.stream().map(String::valueOf).toList();
        return choices.get(names.indexOf(requireKnown(text(), names, kind)));
    }

    List<YamlValue> list() {
        if (!(node instanceof SequenceNode sequence)) {
            throw invalid("expected a list; write its entries in square brackets");
        }
        return IntStream.range(0, sequence.getValue().size())
                .mapToObj(i ->
                        new YamlValue(path + "[" + i + "]", sequence.getValue().get(i)))
                .toList();
    }

    /** The members that are written, each of which must have one of the keys. An absent value has none. */
    Map<String, YamlValue> members(List<String> keys, String kind) {
        return members(keys, kind, 0);
    }

    // Merge keys are followed here, as the library never returns from a mapping that merges itself.
    private Map<String, YamlValue> members(List<String> keys, String kind, int merges) {
        if (merges > MAX_MERGE_DEPTH) {
            throw invalid(
                    "<< leads back here, or more than " + MAX_MERGE_DEPTH + " levels deep; check its indentation");
        }
        Map<String, YamlValue> members = new LinkedHashMap<>();
        List<YamlValue> merged = new ArrayList<>();
        for (NodeTuple member : pairs()) {
            YamlValue key = new YamlValue(path, member.getKeyNode());
            if (member.getKeyNode().getTag().equals(Tag.MERGE)) {
                YamlValue source = new YamlValue(path, member.getValueNode());
                merged.addAll(source.node instanceof SequenceNode ? source.list() : List.of(source));
                continue;
            }
            String name = key.requireKnown(key.text(), keys, kind);
            YamlValue value = new YamlValue(path.isEmpty() ? name : path + "." + name, member.getValueNode());
            if (members.put(name, value) != null) {
                throw key.invalid(quoted(name) + " is given twice; keep one");
            }
        }
        merged.forEach(source -> source.members(keys, kind, merges + 1).forEach(members::putIfAbsent));
        return members;
    }

    private List<NodeTuple> pairs() {
        if (node instanceof MappingNode mapping) {
            return mapping.getValue();
        }
        if (isAbsent()) {
            return List.of();
        }
        throw invalid("expected name: value pairs; "
                + (node instanceof SequenceNode ? "write them without dashes or brackets" : SPACE_AFTER_COLON));
    }

    Invalid invalid(String message) {
        String line = node == null ? "" : "line " + (node.getStartMark().getLine() + 1) + ": ";
        return new Invalid(line + (path.isEmpty() ? "" : path + ": ") + message);
    }

    private String requireKnown(String name, List<String> known, String kind) {
        if (!known.contains(name)) {
            String choices =
                    known.size() > 10 ? "see the command rules for the list" : "use " + String.join(", ", known);
            throw invalid("unknown " + kind + " " + quoted(name) + "; "
                    + Spelling.fix(name, known, name.contains(":") ? SPACE_AFTER_COLON : choices));
        }
        return name;
    }
}
