package io.etcdadmission.forms.shared;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Sops;
import io.etcdadmission.etcd.Flag;
import io.etcdadmission.etcd.FlagTable;
import io.etcdadmission.etcd.GoRuntime;
import io.etcdadmission.etcd.Setting;
import io.etcdadmission.etcd.plan.Invocation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** A container's {@code env}, as the kubelet fills it in. */
public final class Variables {
    private final Expansion expansion;
    private final List<Setting> all = new ArrayList<>();
    private final Map<String, Setting> byName = new HashMap<>();
    private final Set<String> fromOtherObjects = new HashSet<>();
    private final Set<String> optional = new HashSet<>();

    /**
     * Reads the list, and defines each variable in the expansion.
     *
     * @param podFields what is known of the pod, by paths such as {@code metadata.name}
     */
    public Variables(FieldPath field, JsonNode list, Map<String, String> podFields, Expansion expansion) {
        this.expansion = expansion;
        for (int i = 0; list.isArray() && i < list.size(); i++) {
            String name = list.get(i).path("name").asText("");
            JsonNode source = list.get(i).path("valueFrom");
            String written = source.isEmpty() ? list.get(i).path("value").asText("") : source.toString();
            // Bank-Vaults replaces a value that starts with vault: before the program starts.
            Optional<String> value = source.isEmpty()
                    ? expansion.expand(written).filter(text -> !text.startsWith("vault:"))
                    : Optional.ofNullable(podFields.get(
                            source.path("fieldRef").path("fieldPath").asText()));
            expansion.define(name, value);
            Setting variable = new Setting(
                    Setting.Source.VARIABLE,
                    i,
                    name,
                    value.orElse(written),
                    value.isPresent(),
                    written,
                    field.index(i));
            all.add(variable);
            byName.put(name, variable);
            if (source.has("secretKeyRef") || source.has("configMapKeyRef")) {
                fromOtherObjects.add(name);
            }
            if (source.valueStream()
                    .anyMatch(reference -> reference.path("optional").booleanValue())) {
                optional.add(name);
            }
        }
    }

    public List<Setting> all() {
        return Collections.unmodifiableList(all);
    }

    /** The variable of that name, unless it is absent or empty. */
    public Optional<Setting> named(String name) {
        return Optional.ofNullable(byName.get(name)).filter(variable -> !variable.isEmpty());
    }

    /**
     * Adds the variables that are meant for etcd, and that pass the test. Call it after the arguments are expanded,
     * because a variable that only fills in other values is left out.
     */
    public void addTo(Invocation.Builder settings, Predicate<Setting> reachesEtcd) {
        for (Setting variable : all) {
            String name = variable.name();
            boolean hasPrefix = name.startsWith(Flag.VARIABLE_PREFIX);
            boolean isRead =
                    hasPrefix ? FlagTable.inAnyRelease(variable.flagName()).isPresent() : GoRuntime.reads(name);
            if (fromOtherObjects.contains(name) && (isRead || expansion.hasUsed(name))) {
                settings.noteUnseen(
                        "values from Secrets and ConfigMaps are not judged", "write out those that are not secret");
            }
            if (isRead && !variable.isLiteral() && Sops.isCiphertext(variable.text())) {
                Placeholders.note(variable.text(), settings);
            }
            if (isRead && optional.contains(name)) {
                settings.mayGetMore();
            } else if ((isRead || (hasPrefix && !expansion.hasUsed(name))) && reachesEtcd.test(variable)) {
                settings.add(variable);
            }
        }
    }
}
