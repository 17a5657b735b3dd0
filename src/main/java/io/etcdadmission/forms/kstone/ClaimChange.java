package io.etcdadmission.forms.kstone;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Quantities;
import java.math.BigDecimal;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The first place where two volume claims differ in meaning rather than in spelling. It works on the JSON, so that
 * fields newer than the model count too.
 */
record ClaimChange(FieldPath field, JsonNode before, JsonNode after) {
    private static final FieldPath MATCH_LABELS =
            KstoneFields.CLAIM.field("selector").field("matchLabels");
    private static final FieldPath RESOURCES = KstoneFields.CLAIM.field("resources");
    private static final Set<FieldPath> QUANTITY_MAPS = Set.of(RESOURCES.field("requests"), RESOURCES.field("limits"));

    /**
     * Finds the first change to the claim. A value that cannot be decoded does not count as a change: a new one is
     * reported as a type fault, and a stored one may be corrected.
     */
    static Optional<ClaimChange> between(ClusterDocument stored, ClusterDocument object) {
        JsonNode before = stored.written(KstoneFields.CLAIM);
        JsonNode after = object.written(KstoneFields.CLAIM);
        Comparison comparison = new Comparison(stored, object);
        // Even an empty claim makes the operator mount a volume.
        if (comparison.isComparable(KstoneFields.CLAIM, after) && isAbsent(before) != isAbsent(after)) {
            return Optional.of(new ClaimChange(KstoneFields.CLAIM, before, after));
        }
        return comparison.firstChange(KstoneFields.CLAIM, before, after, Meaning.PLAIN);
    }

    static boolean isAbsent(JsonNode value) {
        return value.isMissingNode() || value.isNull();
    }

    private enum Meaning {
        /** Empty is the same as absent. */
        PLAIN,
        /** An empty string differs from an absent one: it means no storage class, or a label with no value. */
        EXACT,
        QUANTITY,
        SET,
        VOLUME_MODE
    }

    private record Comparison(ClusterDocument stored, ClusterDocument object) {
        boolean isComparable(FieldPath field, JsonNode after) {
            return object.isReadable(field) && (stored.isReadable(field) || isAbsent(after));
        }

        Optional<ClaimChange> firstChange(FieldPath field, JsonNode before, JsonNode after, Meaning meaning) {
            if (before.equals(after) || !isComparable(field, after)) {
                return Optional.empty();
            }
            if ((before.isObject() || isAbsent(before)) && (after.isObject() || isAbsent(after))) {
                return firstMemberChange(field, before, after);
            }
            if (meaning != Meaning.SET && before.isArray() && after.isArray() && before.size() == after.size()) {
                return firstEntryChange(field, before, after);
            }
            return isSame(before, after, meaning)
                    ? Optional.empty()
                    : Optional.of(new ClaimChange(field, before, after));
        }

        private Optional<ClaimChange> firstMemberChange(FieldPath parent, JsonNode before, JsonNode after) {
            Set<String> names = new LinkedHashSet<>();
            before.fieldNames().forEachRemaining(names::add);
            after.fieldNames().forEachRemaining(names::add);
            boolean isMap = parent.equals(MATCH_LABELS) || QUANTITY_MAPS.contains(parent);
            for (String name : names) {
                FieldPath field = isMap ? parent.key(name) : parent.field(name);
                Optional<ClaimChange> change =
                        firstChange(field, before.path(name), after.path(name), meaningOf(parent, field));
                if (change.isPresent()) {
                    return change;
                }
            }
            return Optional.empty();
        }

        private Optional<ClaimChange> firstEntryChange(FieldPath list, JsonNode before, JsonNode after) {
            for (int i = 0; i < before.size(); i++) {
                Optional<ClaimChange> change = firstChange(list.index(i), before.get(i), after.get(i), Meaning.PLAIN);
                if (change.isPresent()) {
                    return change;
                }
            }
            return Optional.empty();
        }
    }

    private static Meaning meaningOf(FieldPath parent, FieldPath field) {
        if (QUANTITY_MAPS.contains(parent)) {
            return Meaning.QUANTITY;
        }
        if (parent.equals(MATCH_LABELS) || field.equals(KstoneFields.STORAGE_CLASS)) {
            return Meaning.EXACT;
        }
        if (field.equals(KstoneFields.ACCESS_MODES)) {
            return Meaning.SET;
        }
        return field.equals(KstoneFields.VOLUME_MODE) ? Meaning.VOLUME_MODE : Meaning.PLAIN;
    }

    private static boolean isSame(JsonNode before, JsonNode after, Meaning meaning) {
        return switch (meaning) {
            case PLAIN ->
                (isEmpty(before) && isEmpty(after))
                        || (before.isNumber() && after.isNumber() && isSameAmount(before, after));
            case EXACT -> false;
            case QUANTITY -> isSameAmount(before, after);
            case SET -> strings(before).equals(strings(after));
            case VOLUME_MODE -> isFilesystem(before) && isFilesystem(after);
        };
    }

    private static boolean isEmpty(JsonNode value) {
        return isAbsent(value) || (value.isContainerNode() ? value.isEmpty() : "".equals(value.textValue()));
    }

    private static boolean isSameAmount(JsonNode before, JsonNode after) {
        Optional<BigDecimal> amount = Quantities.parse(before);
        return amount.isPresent() && amount.equals(Quantities.parse(after));
    }

    private static boolean isFilesystem(JsonNode volumeMode) {
        return isEmpty(volumeMode) || "Filesystem".equals(volumeMode.textValue());
    }

    private static Set<String> strings(JsonNode list) {
        return list.valueStream()
                .filter(JsonNode::isTextual)
                .map(JsonNode::textValue)
                .collect(Collectors.toSet());
    }
}
