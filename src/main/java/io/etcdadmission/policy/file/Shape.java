package io.etcdadmission.policy.file;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.text.UserText;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a value in the policy file may be. The parser and the JSON Schema are both made from these, so they agree.
 *
 * @param reader fails with {@link Unreadable}
 * @param schema writes the JSON Schema's keywords into an empty object
 */
record Shape<T>(Function<PolicyValue, T> reader, Consumer<ObjectNode> schema) {

    /** The file's scalars are read as the text that was written, so a number needs no quotes. */
    static final Shape<String> TEXT = new Shape<>(
            PolicyValue::text,
            schema -> schema.putArray("type").add("string").add("number").add("boolean"));

    T read(PolicyValue value) {
        return reader.apply(value);
    }

    /** Text that matches a pattern, which must mean the same in JavaScript. {@code refusal} follows the quoted text. */
    static Shape<String> matching(String regex, String refusal) {
        Pattern pattern = Pattern.compile(regex);
        return TEXT.then((text, value) -> {
                    if (!pattern.matcher(text).matches()) {
                        throw value.invalid(UserText.quoted(text) + " " + refusal);
                    }
                    return text;
                })
                .with(schema -> schema.put("pattern", "^(?:" + regex + ")$"));
    }

    static <T> Shape<T> oneOf(List<T> choices, String kind) {
        return new Shape<>(value -> value.oneOf(choices, kind), schema -> {
            ArrayNode names = schema.putArray("enum");
            choices.forEach(choice -> names.add(choice.toString()));
        });
    }

    /** An object with these keys and no others. */
    static Shape<Members> object(Key<?>... keys) {
        return new Shape<>(value -> new Members(value, List.of(keys)), schema -> {
            schema.putArray("type").add("object");
            schema.put("additionalProperties", false);
            Stream.of(keys).forEach(key -> key.describeIn(schema));
        });
    }

    Shape<List<T>> list() {
        return new Shape<>(value -> value.list().stream().map(reader).toList(), list -> {
            list.putArray("type").add("array");
            schema.accept(list.putObject("items"));
        });
    }

    /** A list with at least one entry. */
    Shape<List<T>> list(String refusalOfNone) {
        return list().then((entries, value) -> {
                    if (entries.isEmpty()) {
                        throw value.invalid(refusalOfNone);
                    }
                    return entries;
                })
                .with(list -> list.put("minItems", 1));
    }

    <R> Shape<R> map(Function<T, R> conversion) {
        return new Shape<>(reader.andThen(conversion), schema);
    }

    /** Like {@link #map}, for a conversion that may refuse the value. */
    <R> Shape<R> then(BiFunction<T, PolicyValue, R> conversion) {
        return new Shape<>(value -> conversion.apply(read(value), value), schema);
    }

    Shape<T> with(Consumer<ObjectNode> keywords) {
        return new Shape<>(reader, schema.andThen(keywords));
    }

    /** The members of an object. Each is read when it is asked for. */
    static final class Members {

        private final PolicyValue object;
        private final Map<String, PolicyValue> written;

        private Members(PolicyValue object, List<Key<?>> keys) {
            this.object = object;
            written = object.members(keys.stream().map(Key::name).toList(), "key");
        }

        <T> Optional<T> find(Key<T> key) {
            return Optional.ofNullable(written.get(key.name()))
                    .filter(value -> key.presence() == Key.Presence.GUARD || !value.isAbsent())
                    .map(key.shape()::read);
        }

        <T> T get(Key<T> key) {
            return find(key).orElseThrow(() -> object.invalid(key.refusalOfAbsence()));
        }
    }
}
