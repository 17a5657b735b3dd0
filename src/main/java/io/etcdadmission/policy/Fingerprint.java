package io.etcdadmission.policy;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Identifies a fault by its inputs and its field, ignoring list positions. It is a digest because users choose the
 * inputs, and a hash map takes quadratic time on keys whose hashes collide.
 */
record Fingerprint(HashCode digest) {
    static Fingerprint of(Fault fault) {
        StringBuilder text = new StringBuilder();
        append(List.of(fault.field().withoutIndexes().tokens(), fault.inputs()), text);
        return new Fingerprint(Hashing.sha256().hashUnencodedChars(text));
    }

    private static void append(Object value, StringBuilder text) {
        if (value instanceof Set<?> set) {
            append(set.stream().map(String::valueOf).sorted().toList(), text);
        } else if (value instanceof ObjectNode object) {
            text.append('{');
            object.propertyStream().sorted(Map.Entry.comparingByKey()).forEach(member -> {
                append(member.getKey(), text);
                append(member.getValue(), text);
            });
            text.append('}');
        } else if (value instanceof List || value instanceof ArrayNode) {
            text.append('[');
            ((Iterable<?>) value).forEach(entry -> append(entry, text));
            text.append(']');
        } else {
            String scalar = value.toString();
            text.append(scalar.length()).append(':').append(scalar);
        }
    }
}
