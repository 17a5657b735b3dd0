package io.etcdadmission.yaml;

import static io.etcdadmission.text.UserText.quoted;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringReader;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;

/** Builds one file's documents from their tokens. Aliases share their value, but count at their expanded size. */
public final class TreeBuilder {
    private record Size(long values, long characters) {
        static final Size NONE = new Size(0, 0);

        Size plus(Size other) {
            return new Size(values + other.values, characters + other.characters);
        }

        Size minus(Size other) {
            return new Size(values - other.values, characters - other.characters);
        }
    }

    private record Anchored(Located value, Size size, int height) {}

    /** Compose's tags on the members of a service are kept beside them, under this and the member's name. */
    public static final String TAG_OF = "!";

    public static final String RESET = "!reset";
    private static final String OVERRIDE = "!override";
    private static final String SERVICES = "services";

    private final Documents documents;
    private final boolean isStrict;
    private final Predicate<String> isWantedKind;
    private final BiPredicate<Located, Located> takesItem;
    private final Map<String, Anchored> anchors = new HashMap<>();
    private Size held = Size.NONE;
    private Size aliased = Size.NONE;
    private Size anchoredInItem = Size.NONE;
    private int openAnchors;
    private int deepest;
    private boolean isInServices;

    private TreeBuilder(
            Documents documents,
            boolean isStrict,
            Predicate<String> isWantedKind,
            BiPredicate<Located, Located> takesItem) {
        this.documents = documents;
        this.isStrict = isStrict;
        this.isWantedKind = isWantedKind;
        this.takesItem = takesItem;
    }

    /**
     * Reads as kubectl does, where the last of two equal keys wins.
     *
     * @param isWantedKind the kinds that a second {@code kind} key must not overwrite
     * @param takesItem is called with the document so far and each entry of its {@code items}. An entry that it takes
     *     is left out of the tree.
     */
    public static TreeBuilder likeKubectl(
            Documents documents, Predicate<String> isWantedKind, BiPredicate<Located, Located> takesItem) {
        return new TreeBuilder(documents, false, isWantedKind, takesItem);
    }

    /** Reads as kubectl does, and keeps every item of a list in the tree. */
    public static TreeBuilder plain(Documents documents) {
        return likeKubectl(documents, kind -> false, (list, item) -> false);
    }

    /** Reads as the YAML specification says, and refuses a key that is given twice. */
    static TreeBuilder strict(Documents documents) {
        return new TreeBuilder(documents, true, kind -> false, (list, item) -> false);
    }

    public Located document() throws IOException {
        anchors.clear();
        held = Size.NONE;
        openAnchors = 0;
        Located document = value(documents.next(), 0);
        if (document.json().path(SERVICES).isObject() && !document.json().has("kind")) {
            keepYesAndNo(document);
        }
        return document;
    }

    /** Compose reads YAML 1.2, in which only true and false are booleans. */
    private static void keepYesAndNo(Located parent) {
        parent.children().forEach((name, child) -> {
            String word = child.span().spelling();
            if (child.json().isBoolean()
                    && !word.isEmpty()
                    && !word.equalsIgnoreCase(child.json().asText())) {
                if (parent.json() instanceof ArrayNode list) {
                    list.set(Integer.parseInt(name), word);
                } else {
                    ((ObjectNode) parent.json()).put(name, word);
                }
            }
            keepYesAndNo(child);
        });
    }

    private Located value(Token token, int depth) throws IOException {
        if (token.kind() == Token.Kind.ALIAS) {
            return alias(token, depth);
        }
        return token.anchor() == null ? written(token, depth) : anchored(token, token.anchor(), depth);
    }

    private Located written(Token token, int depth) throws IOException {
        count(new Size(1, token.value().asText().length()), depth, token);
        return switch (token.kind()) {
            case OBJECT -> object(token, depth + 1);
            case LIST -> list(token, depth + 1, entry -> false);
            default -> new Located(token.value(), token.line(), Map.of(), spanOf(token), Span.NONE);
        };
    }

    private Span spanOf(Token token) {
        return openAnchors > 0 ? token.span().shared() : token.span();
    }

    private Located anchored(Token token, String name, int depth) throws IOException {
        Size before = held;
        int deepestBefore = deepest;
        deepest = depth;
        anchors.remove(name);
        openAnchors++;
        Located value = written(token, depth);
        Size size = held.minus(before);
        anchors.put(name, new Anchored(value, size, deepest - depth));
        if (--openAnchors == 0) {
            anchoredInItem = anchoredInItem.plus(size);
        }
        deepest = Math.max(deepest, deepestBefore);
        return value;
    }

    private Located alias(Token token, int depth) {
        Anchored target = anchors.get(token.anchor());
        if (target == null) {
            // The message leaves the name out, as it may be a password that starts with a star.
            throw Unreadable.document(
                    token.line(),
                    "the alias has no finished anchor above it in this document; define one, or put the value in quotes");
        }
        aliased = aliased.plus(target.size);
        if (aliased.values > Limits.ALIASED_VALUES || aliased.characters > Limits.ALIASED_CHARACTERS) {
            throw Limits.tooManyAliases(token.line());
        }
        count(target.size, depth + target.height, token);
        return target.value.at(token.line(), token.span().shared());
    }

    private void count(Size more, int depth, Token token) {
        held = held.plus(more);
        deepest = Math.max(deepest, depth);
        if (held.values > Limits.OBJECT_VALUES || held.characters > Limits.OBJECT_CHARACTERS) {
            throw Limits.objectTooLarge(token.line());
        }
        if (depth >= Limits.DEPTH) {
            throw Limits.tooDeep(token.line());
        }
    }

    private Located object(Token start, int depth) throws IOException {
        Located object = new Located(JsonNodeFactory.instance.objectNode(), start.line(), new LinkedHashMap<>());
        Set<String> written = new HashSet<>();
        boolean isRegular = true;
        Token key = documents.next();
        for (; key.kind() != Token.Kind.END; key = documents.next()) {
            isRegular &= key.kind() == Token.Kind.SCALAR && key.anchor() == null;
            if (key.kind() == Token.Kind.MERGE) {
                merge(value(documents.next(), depth), object, written);
                continue;
            }
            String name = name(key, depth);
            isInServices = depth == 1 ? name.equals(SERVICES) : isInServices;
            if ((isStrict || isInServices) && !written.add(name) && isStrict) {
                throw Unreadable.document(key.line(), quoted(name) + " is given twice; keep one");
            }
            if (depth == 1 && name.equals("kind") && isWantedKind.test(object.text(name))) {
                throw Unreadable.document(
                        key.line(),
                        "kind is written again, so kubectl would lose the " + object.text(name)
                                + " above; put --- between the objects");
            }
            Token first = documents.next();
            boolean isItems = depth == 1
                    && name.equals("items")
                    && first.kind() == Token.Kind.LIST
                    && first.anchor() == null
                    && openAnchors == 0;
            Located member =
                    isItems ? list(first, depth + 1, item -> takesItem.test(object, item)) : value(first, depth);
            isRegular &= !object.json().has(name);
            put(object, name, member.under(key));
            if (isInServices && (RESET.equals(first.tag()) || OVERRIDE.equals(first.tag()))) {
                ((ObjectNode) object.json()).put(TAG_OF + name, first.tag());
            }
        }
        Span span = spanOf(start).until(key.span());
        return object.at(start.line(), isRegular ? span : span.irregular());
    }

    private String name(Token key, int depth) throws IOException {
        JsonNode name = value(key, depth).json();
        if (name.isContainerNode()) {
            throw Unreadable.document(
                    key.line(), "a key is a list or an object; if this is a template, check it rendered");
        }
        if (name.isNull()) {
            throw Unreadable.asObject(key.line(), "a key is empty or null; put it in quotes");
        }
        held = held.minus(new Size(1, 0));
        return name.asText();
    }

    /**
     * Merges the source into the object, except for the {@code kept} keys. kubectl keeps none, contrary to Compose and the YAML
     * specification.
     */
    private static void merge(Located source, Located object, Set<String> kept) {
        List<Located> sources =
                source.json().isArray() ? List.copyOf(source.children().values()) : List.of(source);
        for (int i = sources.size() - 1; i >= 0; i--) {
            if (!sources.get(i).json().isObject()) {
                throw Unreadable.document(
                        source.line(), "<< takes an object or a list of objects; name one by its alias");
            }
            sources.get(i).children().forEach((name, member) -> {
                if (!kept.contains(name)) {
                    put(object, name, member);
                }
            });
        }
    }

    private static void put(Located object, String name, Located member) {
        ((ObjectNode) object.json()).set(name, member.json());
        object.children().put(name, member);
    }

    private Located list(Token start, int depth, Predicate<Located> isTaken) throws IOException {
        ArrayNode json = JsonNodeFactory.instance.arrayNode();
        Map<String, Located> entries = new LinkedHashMap<>();
        Token first = documents.next();
        for (; first.kind() != Token.Kind.END; first = documents.next()) {
            Size before = held.minus(anchoredInItem);
            Located entry = value(first, depth);
            if (isTaken.test(entry)) {
                // Of a taken entry, only what has an anchor stays in memory.
                held = before.plus(anchoredInItem);
            } else {
                entries.put(Integer.toString(json.size()), entry);
                json.add(entry.json());
            }
        }
        return new Located(json, start.line(), entries, spanOf(start).until(first.span()), Span.NONE);
    }

    /** The first document of a text, if that is an object. */
    public static Optional<Located> objectIn(String text) {
        try {
            Documents documents = Documents.in(new BufferedReader(new StringReader(text)));
            return documents.advance()
                    ? Optional.of(plain(documents).document())
                            .filter(file -> file.json().isObject())
                    : Optional.empty();
        } catch (IOException | Unreadable e) {
            return Optional.empty();
        }
    }
}
