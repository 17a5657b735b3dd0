package io.etcdadmission.forms.container;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Related;
import io.etcdadmission.document.Sops;
import io.etcdadmission.forms.shared.Expansion;
import io.etcdadmission.forms.shared.Variables;
import io.etcdadmission.forms.shared.Variables.Trait;
import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Reads a container's {@code envFrom} and {@code env} as the kubelet does, and defines each variable in the expansion. */
public final class ContainerEnv {
    private final ClusterDocument document;
    private final Expansion expansion;
    private final Variables variables;

    private ContainerEnv(ClusterDocument document, Expansion expansion) {
        this.document = document;
        this.expansion = expansion;
        variables = new Variables(expansion::hasUsed);
    }

    /** {@code podFields} has what is known of the pod, by paths such as {@code metadata.name}. */
    public static Variables read(
            ClusterDocument document,
            FieldPath sources,
            FieldPath list,
            Map<String, String> podFields,
            Expansion expansion) {
        ContainerEnv env = new ContainerEnv(document, expansion);
        for (int i = 0;
                document.written(sources).isArray()
                        && i < document.written(sources).size();
                i++) {
            env.addAll(sources.index(i));
        }
        for (int i = 0;
                document.written(list).isArray() && i < document.written(list).size();
                i++) {
            env.add(list.index(i), podFields);
        }
        return env.variables;
    }

    private void addAll(FieldPath field) {
        JsonNode source = document.written(field);
        boolean isSecret = source.has("secretRef");
        FieldPath data = dataOf(
                isSecret ? Related.SECRETS : Related.CONFIG_MAPS, source.path(isSecret ? "secretRef" : "configMapRef"));
        if (document.written(data).isMissingNode()) {
            expansion.mayDefineMore();
            variables.mayHaveMore(
                    "the variables from envFrom are not judged",
                    "run check on this object together with those ConfigMaps and Secrets");
        }
        document.written(data).forEachEntry((key, value) -> {
            String name = source.path("prefix").asText("") + key;
            if (isSecret) {
                define(name, Optional.empty(), source.toString(), field, Set.of(Trait.REPLACEABLE, Trait.UNSEEN));
            } else if (!value.isNull()) {
                define(name, readable(value), value.asText(), data.key(key), Set.of(Trait.REPLACEABLE));
            }
        });
    }

    private void add(FieldPath field, Map<String, String> podFields) {
        JsonNode entry = document.written(field);
        String name = entry.path("name").asText("");
        JsonNode source = entry.path("valueFrom");
        JsonNode picked = source.path("configMapKeyRef");
        FieldPath key =
                dataOf(Related.CONFIG_MAPS, picked).key(picked.path("key").asText());
        if (source.isEmpty()) {
            String written = entry.path("value").asText("");
            define(name, expansion.expand(written), written, field, Set.of());
        } else if (picked.isObject() && document.written(key).isTextual()) {
            define(name, readable(document.written(key)), document.text(key), key, Set.of());
        } else {
            Set<Trait> traits = EnumSet.noneOf(Trait.class);
            if (source.has("secretKeyRef") || picked.isObject()) {
                traits.add(Trait.UNSEEN);
            }
            if (source.valueStream()
                    .anyMatch(reference -> reference.path("optional").booleanValue())) {
                traits.add(Trait.MAY_BE_ABSENT);
            }
            define(
                    name,
                    Optional.ofNullable(podFields.get(
                            source.path("fieldRef").path("fieldPath").asText())),
                    source.toString(),
                    field,
                    traits);
        }
    }

    private static FieldPath dataOf(FieldPath kind, JsonNode reference) {
        return kind.key(reference.path("name").asText()).field("data");
    }

    private static Optional<String> readable(JsonNode value) {
        return Optional.of(value.asText()).filter(text -> !Sops.isCiphertext(text));
    }

    private void define(String name, Optional<String> value, String written, FieldPath field, Set<Trait> traits) {
        // Bank-Vaults replaces a value that starts with vault: before the program starts.
        Optional<String> lasting = value.filter(text -> !text.startsWith("vault:"));
        expansion.define(name, lasting);
        variables.add(name, lasting, written, field, traits);
    }
}
