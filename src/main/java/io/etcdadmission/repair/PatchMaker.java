package io.etcdadmission.repair;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Related;
import io.etcdadmission.etcd.Change;
import io.etcdadmission.etcd.Flag;
import io.etcdadmission.etcd.Setting;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.commons.lang3.math.NumberUtils;

/** Turns the changes that a piece of advice asks for into the steps of a patch. */
final class PatchMaker {
    private final JsonNode document;
    private final Spellings spellings;
    private final List<Step> steps = new ArrayList<>();
    // Made last, as the changes name the entries of a list by the places that they had.
    private final Set<FieldPath> removals = new LinkedHashSet<>();

    // Likewise for the places within strings.
    private final Map<FieldPath, Splice> splices = new LinkedHashMap<>();

    private record Splice(int start, int end, String text) {}

    PatchMaker(JsonNode document, Spellings spellings) {
        this.document = document.deepCopy();
        this.spellings = spellings;
    }

    Optional<Patch> make(List<Change> changes) {
        if (!changes.stream().allMatch(this::make)) {
            return Optional.empty();
        }
        splices.keySet().stream()
                .map(FieldPath::whole)
                .distinct()
                .forEach(field -> take(Step.Op.REPLACE, field, spliced(field)));
        removals.stream()
                .sorted(Comparator.comparingInt((FieldPath field) -> NumberUtils.toInt(field.leaf()))
                        .reversed())
                .forEach(field -> take(Step.Op.REMOVE, field, MissingNode.getInstance()));
        return Optional.of(new Patch(List.copyOf(steps)));
    }

    private boolean make(Change change) {
        if (change instanceof Change.Rewrite rewrite) {
            return (rewrite.flag().isEmpty() || !isReferredTo(rewrite.setting()))
                    && (rewrite.text().isEmpty() || isAsWritten(rewrite.setting()))
                    && written(rewrite.setting())
                            .filter(found -> found.rewrite(rewrite.flag(), rewrite.text()))
                            .isPresent();
        }
        if (change instanceof Change.Addition addition) {
            return !isUnderAnotherName(addition.beside())
                    && written(addition.beside())
                            .filter(found -> found.addBeside(addition.flag(), addition.text()))
                            .isPresent();
        }
        if (change instanceof Change.Removal removal) {
            return !isReferredTo(removal.setting())
                    && written(removal.setting()).filter(WrittenSetting::remove).isPresent();
        }
        if (change instanceof Change.FieldValue value) {
            return set(FieldPath.of(value.field()), value.value());
        }
        if (change instanceof Change.FieldName name) {
            return rename(FieldPath.of(name.field()), name.name());
        }
        if (change instanceof Change.FieldRemoval removal) {
            return remove(FieldPath.of(removal.field()));
        }
        FieldPath field = FieldPath.of(((Change.Quoting) change).field());
        return spellings.at(field).filter(text -> set(field, text)).isPresent();
    }

    private Optional<WrittenSetting> written(Setting setting) {
        FieldPath field = FieldPath.of(setting.origin());
        return field.equals(FieldPath.ROOT) || valueAt(field).isMissingNode()
                ? Optional.empty()
                : Optional.of(WrittenSetting.of(setting, field, this));
    }

    /** A value that comes from a variable or a Secret must not be overwritten with what it is today. */
    private static boolean isAsWritten(Setting setting) {
        return setting.isLiteral()
                && (setting.written().isEmpty() || setting.written().equals(setting.text()));
    }

    /** Whether another value, a probe or a script reads this variable by its name. */
    private boolean isReferredTo(Setting setting) {
        return isUnderAnotherName(setting)
                || (setting.isVariable()
                        && Pattern.compile("\\$[({]?" + Pattern.quote(setting.name()) + "\\b")
                                .matcher(document.toString())
                                .find());
    }

    /** Whether it is written as a variable or a ConfigMap's key that has, or is picked by, another name than its own. */
    private boolean isUnderAnotherName(Setting setting) {
        FieldPath field = FieldPath.of(setting.origin());
        if (field.excerpt().isPresent() || !valueAt(field).isValueNode()) {
            return false;
        }
        return field.isWithin(Related.CONFIG_MAPS)
                ? !field.leaf().equals(setting.name())
                        || document.findValues("configMapKeyRef").stream()
                                .anyMatch(picked -> picked.path("key").asText().equals(field.leaf()))
                : field.leaf().startsWith(Flag.VARIABLE_PREFIX) && !setting.isVariable();
    }

    /** Replaces a part of the string that the field is a place in. */
    boolean splice(FieldPath field, int start, int end, String text) {
        return splices.putIfAbsent(field, new Splice(start, end, text)) == null;
    }

    private JsonNode spliced(FieldPath field) {
        StringBuilder text = new StringBuilder(valueAt(field).asText());
        splices.entrySet().stream()
                .filter(splice -> splice.getKey().isWithin(field))
                .map(Map.Entry::getValue)
                .sorted(Comparator.comparingInt(Splice::start).reversed())
                .forEach(splice -> text.replace(splice.start, splice.end, splice.text));
        return TextNode.valueOf(text.toString());
    }

    JsonNode valueAt(FieldPath field) {
        return field.in(document);
    }

    /** Sets a field. Parents that are absent or null become part of the value. */
    boolean set(FieldPath field, Object value) {
        JsonNode parent = valueAt(field.parent());
        if (field.equals(FieldPath.ROOT)
                || valueAt(field).isContainerNode()
                || field.excerpt().isPresent()) {
            return false;
        }
        if (parent.isMissingNode() || parent.isNull()) {
            return set(field.parent(), Map.of(field.leaf(), value));
        }
        boolean exists = !valueAt(field).isMissingNode();
        return (exists || parent.isObject())
                && take(
                        exists ? Step.Op.REPLACE : Step.Op.ADD,
                        field,
                        treeOf(field.isWithin(Related.CONFIG_MAPS) ? value.toString() : value));
    }

    boolean append(FieldPath list, Object value) {
        return take(Step.Op.ADD, list.index(valueAt(list).size()), treeOf(value));
    }

    boolean rename(FieldPath field, String name) {
        JsonNode parent = valueAt(field.parent());
        return field.excerpt().isEmpty()
                && parent.has(field.leaf())
                && !parent.has(name)
                && take(Step.Op.MOVE, field, TextNode.valueOf(name));
    }

    boolean remove(FieldPath field) {
        removals.add(field);
        return field.excerpt().isEmpty() && !valueAt(field).isMissingNode();
    }

    private boolean take(Step.Op op, FieldPath field, JsonNode value) {
        Step step = new Step(op, field.tokens(), value);
        step.applyTo(document);
        return steps.add(step);
    }

    private static JsonNode treeOf(Object value) {
        JsonNodeFactory nodes = JsonNodeFactory.instance;
        if (value instanceof Map<?, ?> members) {
            ObjectNode object = nodes.objectNode();
            new TreeMap<Object, Object>(members).forEach((name, member) -> object.set(name.toString(), treeOf(member)));
            return object;
        }
        if (value instanceof List<?> entries) {
            return nodes.arrayNode()
                    .addAll(entries.stream().map(PatchMaker::treeOf).toList());
        }
        if (value instanceof Number) {
            BigInteger number = new BigInteger(value.toString());
            return number.bitLength() < Integer.SIZE ? nodes.numberNode(number.intValue()) : nodes.numberNode(number);
        }
        return value instanceof Boolean truth ? nodes.booleanNode(truth) : nodes.textNode(value.toString());
    }
}
