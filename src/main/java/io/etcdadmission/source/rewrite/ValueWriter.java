package io.etcdadmission.source.rewrite;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.TextNode;
import io.etcdadmission.yaml.Notation;
import io.etcdadmission.yaml.Span;
import io.etcdadmission.yaml.TreeBuilder;
import io.etcdadmission.yaml.Unreadable;
import io.etcdadmission.yaml.YamlDocuments;
import java.io.IOException;
import java.io.StringReader;
import java.util.List;
import java.util.stream.Stream;

/**
 * Writes new values as text.
 *
 * @param isInFlow whether the place is between brackets, where YAML allows less without quotes
 */
record ValueWriter(Notation notation, boolean isInFlow) {
    /** Writes a value on one line. A string gets the wanted style if it reads back the same, and else double quotes. */
    String inline(JsonNode value, Span.Style wanted) {
        ValueWriter inside = new ValueWriter(notation, true);
        if (value.isArray()) {
            return value.valueStream()
                    .map(entry -> inside.inline(entry, wanted))
                    .collect(joining(", ", "[", "]"));
        }
        if (value.isObject()) {
            return value.propertyStream()
                    .map(member -> inside.member(member.getKey(), member.getValue(), wanted))
                    .collect(joining(", ", "{", "}"));
        }
        return value.isTextual() ? string(value.textValue(), wanted) : value.toString();
    }

    String member(String name, JsonNode value, Span.Style wanted) {
        return string(name, wanted) + (notation == Notation.VARIABLES ? "=" : ": ") + inline(value, wanted);
    }

    /** Writes a member in block style, without the indentation of its parent. */
    List<String> lines(String name, JsonNode value, Span.Style wanted) {
        return value.isObject()
                ? Stream.concat(
                                Stream.of(string(name, wanted) + ":"),
                                lines(value, wanted).stream().map("  "::concat))
                        .toList()
                : List.of(member(name, value, wanted));
    }

    List<String> lines(JsonNode value, Span.Style wanted) {
        return value.isObject()
                ? value.propertyStream()
                        .flatMap(member -> lines(member.getKey(), member.getValue(), wanted).stream())
                        .toList()
                : List.of(inline(value, wanted));
    }

    String string(String text, Span.Style wanted) {
        if (notation == Notation.VARIABLES) {
            String quote = wanted == Span.Style.SINGLE_QUOTED ? "'" : wanted == Span.Style.DOUBLE_QUOTED ? "\"" : "";
            return quote + text + quote;
        }
        String candidate = wanted == Span.Style.SINGLE_QUOTED ? "'" + text.replace("'", "''") + "'" : text;
        return notation == Notation.YAML && wanted != Span.Style.DOUBLE_QUOTED && readsAs(candidate, text)
                ? candidate
                : TextNode.valueOf(text).toString();
    }

    private boolean readsAs(String written, String text) {
        YamlDocuments yaml = new YamlDocuments(new StringReader(isInFlow ? "[" + written + "]" : "- " + written));
        try {
            return yaml.advance()
                    && TreeBuilder.plain(yaml)
                            .document()
                            .json()
                            .equals(JsonNodeFactory.instance.arrayNode().add(text));
        } catch (IOException | Unreadable e) {
            return false;
        }
    }
}
