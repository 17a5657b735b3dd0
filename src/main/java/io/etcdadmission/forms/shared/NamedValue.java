package io.etcdadmission.forms.shared;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.etcd.plan.Invocation;
import java.util.ArrayList;
import java.util.List;

/** A flag that a tool takes as a name and a value. */
public record NamedValue(FieldPath field, int index, String name, String value) {
    /**
     * Reads a map, or a list whose entries have a {@code name} and a {@code value}. In a map, a list stands for one
     * flag with each of its values.
     */
    public static List<NamedValue> allIn(FieldPath field, JsonNode flags) {
        List<NamedValue> all = new ArrayList<>();
        for (int i = 0; flags.isArray() && i < flags.size(); i++) {
            all.add(new NamedValue(
                    field.index(i),
                    i,
                    flags.get(i).path("name").asText(""),
                    flags.get(i).path("value").asText("")));
        }
        flags.forEachEntry((name, value) -> {
            if (value.isArray()) {
                Arguments.Entry.allIn(field.key(name), value)
                        .forEach(entry -> all.add(new NamedValue(entry.field(), all.size(), name, entry.text())));
            } else {
                all.add(new NamedValue(field.key(name), all.size(), name, value.asText("")));
            }
        });
        return all;
    }

    /** Adds the flag that etcd reads from {@code --name=value}. */
    public void addTo(Invocation.Builder settings) {
        Placeholders.note(value, settings);
        settings.add(Arguments.setting(field, index, name, value, !Placeholders.areIn(value), value));
    }
}
