package io.etcdadmission.source.repository;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Fields;
import io.etcdadmission.source.ManifestStream;
import io.etcdadmission.yaml.Located;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;

/** Looks for one field of a rendered object in the files that it was made from. */
record FieldLocator(JsonNode rendered, FieldPath field) {
    /**
     * The line of the field, or of the nearest one above it that is written.
     *
     * @param isWritten whether the file has the field itself
     * @param isAsRendered whether the file agrees with the rendered object on the field's value, or on its absence
     */
    record Spot(int line, boolean isWritten, boolean isAsRendered) {}

    /** Finds the field in the file that holds the object before any patch. */
    Optional<Spot> inSource(Path file) {
        return ManifestStream.documentsOf(file).stream()
                .flatMap(document -> Stream.concat(
                        Stream.of(document),
                        document.children().getOrDefault("items", Located.ABSENT).children().values().stream()))
                .filter(document -> isNamedBy(document.json(), Fields.NAME.in(document.json())))
                .max(Comparator.comparingInt(
                        document -> Fields.NAME.in(document.json()).asText().length()))
                .map(document -> follow(document, rendered, field.tokens()));
    }

    /** Returns the line on which the patch gives the field its rendered value. */
    Optional<Integer> inPatch(Kustomization.Patch patch) {
        JsonNode target = patch.target();
        if (field.equals(FieldPath.ROOT) || (target.isObject() && !isNamedBy(target, target.path("name")))) {
            return Optional.empty();
        }
        return ManifestStream.documentsOf(patch.file()).stream()
                .flatMap(document -> document.json().isArray()
                        ? document.children().values().stream().flatMap(this::inOperation)
                        : Stream.of(document)
                                .filter(any -> target.isObject()
                                        || isNamedBy(document.json(), Fields.NAME.in(document.json())))
                                .map(any -> follow(document, rendered, field.tokens())))
                .filter(spot -> spot.isWritten() && spot.isAsRendered())
                .map(Spot::line)
                .reduce((earlier, later) -> later);
    }

    /** An overlay may add a prefix and a suffix to the name, and a target may leave out the kind or the name. */
    private boolean isNamedBy(JsonNode source, JsonNode name) {
        String kind = rendered.path("kind").asText();
        return source.isObject()
                && source.path("kind").asText(kind).equals(kind)
                && Fields.NAME.in(rendered).asText().contains(name.asText().replace(".*", ""));
    }

    /** One operation of a JSON patch, whose path may end in "-" for the end of a list. */
    private Stream<Spot> inOperation(Located operation) {
        List<String> tokens = field.tokens();
        List<String> path = Stream.of(operation.text("path").split("/", -1))
                .skip(1)
                .map(token -> token.replace("~1", "/").replace("~0", "~"))
                .toList();
        Located value = operation.children().get("value");
        if (value == null
                || path.size() > tokens.size()
                || !IntStream.range(0, path.size())
                        .allMatch(i -> path.get(i).equals("-") || path.get(i).equals(tokens.get(i)))) {
            return Stream.empty();
        }
        FieldPath patched = field;
        for (int i = path.size(); i < tokens.size(); i++) {
            patched = patched.parent();
        }
        return Stream.of(follow(value, patched.in(rendered), tokens.subList(path.size(), tokens.size())));
    }

    private Spot follow(Located source, JsonNode value, List<String> tokens) {
        if (tokens.isEmpty()) {
            return new Spot(
                    field.excerpt()
                            .map(excerpt -> source.lineAfter(excerpt.line()))
                            .orElse(source.line()),
                    true,
                    source.json().equals(value) || (source.json().isObject() && value.isObject()));
        }
        String token = tokens.get(0);
        JsonNode next = value.isArray() ? value.path(NumberUtils.toInt(token, -1)) : value.path(token);
        Optional<Located> child = value.isArray()
                ? entryLike(next, source)
                : Optional.ofNullable(source.children().get(token));
        return child.map(found -> follow(found, next, tokens.subList(1, tokens.size())))
                .orElseGet(() -> new Spot(source.line(), false, next.isMissingNode()));
    }

    /** Patches merge lists, so an entry's position says nothing about where it came from. */
    private static Optional<Located> entryLike(JsonNode entry, Located list) {
        return list.children().values().stream()
                .filter(candidate -> entry.has("name")
                        ? entry.get("name").equals(candidate.json().get("name"))
                        : entry.equals(candidate.json()))
                .findFirst();
    }

    /** A template is no YAML, so this takes each key's next line in the text. It returns 1 if it finds none. */
    int inTemplate(List<String> lines) {
        int line = next(
                        lines,
                        0,
                        text -> text.strip()
                                .equals("kind: " + rendered.path("kind").asText()))
                .orElse(0);
        JsonNode value = rendered;
        for (String token : field.tokens()) {
            boolean isEntry = value.isArray();
            value = isEntry ? value.path(NumberUtils.toInt(token, -1)) : value.path(token);
            String written =
                    value.isTextual() ? value.asText() : value.path("name").asText();
            Optional<Integer> found = isEntry
                    ? next(lines, line, text -> text.contains(written))
                    : next(
                            lines,
                            line,
                            Pattern.compile("(?<![\\w./-])" + Pattern.quote(token) + "[\"']?:")
                                    .asPredicate());
            if (found.isEmpty() && !isEntry) {
                break;
            }
            line = found.orElse(line);
        }
        return line + 1;
    }

    private static Optional<Integer> next(List<String> lines, int from, Predicate<String> wanted) {
        return IntStream.range(from, lines.size())
                .boxed()
                .filter(i -> wanted.test(lines.get(i)))
                .findFirst();
    }
}
