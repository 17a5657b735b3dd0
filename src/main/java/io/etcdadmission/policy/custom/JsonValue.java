package io.etcdadmission.policy.custom;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cel.common.exceptions.CelAttributeNotFoundException;
import dev.cel.common.types.CelType;
import dev.cel.common.types.MapType;
import dev.cel.common.types.SimpleType;
import dev.cel.common.values.CelValue;
import dev.cel.common.values.NullValue;
import dev.cel.common.values.SelectableValue;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * A JSON object as an expression sees it. CEL would copy a plain map whole on every use, whereas this converts only
 * the part that is selected. Null members count as absent, because the API server drops them.
 */
@SuppressWarnings("Immutable") // nothing changes a document while it is judged
final class JsonValue extends CelValue implements SelectableValue<String> {

    private final JsonNode json;
    private final boolean isUsedWhole;

    /** Unless it {@code isUsedWhole}, it may only be selected from and compared with null. */
    JsonValue(JsonNode json, boolean isUsedWhole) {
        this.isUsedWhole = isUsedWhole;
        this.json = json;
    }

    @Override
    public Object select(String name) {
        return find(name).orElseThrow(() -> CelAttributeNotFoundException.forMissingMapKey(name));
    }

    @Override
    public Optional<Object> find(String name) {
        if (json.hasNonNull(name)) {
            JsonNode member = json.get(name);
            return Optional.of(member.isObject() ? new JsonValue(member, true) : converted(member));
        }
        return Optional.empty();
    }

    @Override
    public Object value() {
        return isUsedWhole ? converted(json) : Map.of();
    }

    private static Object converted(JsonNode value) {
        if (value.isObject()) {
            // Sorted, so that a file and the API server's copy of it give the same verdict.
            Map<String, Object> members = new TreeMap<>();
            value.propertyStream()
                    .filter(member -> !member.getValue().isNull())
                    .forEach(member -> members.put(member.getKey(), converted(member.getValue())));
            return new LinkedHashMap<>(members);
        }
        if (value.isArray()) {
            return value.valueStream().map(JsonValue::converted).toList();
        }
        if (value.isIntegralNumber() && value.canConvertToLong()) {
            return value.longValue();
        }
        if (value.isNumber()) {
            return value.doubleValue();
        }
        return value.isBoolean() ? value.booleanValue() : value.isNull() ? NullValue.NULL_VALUE : value.asText();
    }

    @Override
    public boolean isZeroValue() {
        return json.isEmpty();
    }

    @Override
    public CelType celType() {
        return MapType.create(SimpleType.STRING, SimpleType.DYN);
    }
}
