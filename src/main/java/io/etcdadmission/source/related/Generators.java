package io.etcdadmission.source.related;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Fields;
import io.etcdadmission.policy.Kind;
import io.etcdadmission.policy.Reference;
import io.etcdadmission.source.Manifest;
import io.etcdadmission.source.Source;
import io.etcdadmission.source.repository.Kustomization;
import io.etcdadmission.source.repository.RepositoryFolder;
import io.etcdadmission.text.PathText;
import io.etcdadmission.yaml.Located;
import io.etcdadmission.yaml.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;

/** The ConfigMaps and Secrets that a kustomization generates, each as a manifest whose keys lead to their files. */
record Generators(Manifest kustomization, RepositoryFolder folder) {
    private static final FieldPath DATA = FieldPath.ROOT.field("data");
    private static final String IS_GENERATED = "kustomize generates this ConfigMap; make the change in its generator";

    static boolean isKustomization(String file) {
        return Kustomization.NAMES.contains(PathText.nameOf(file));
    }

    /** With {@code areWhole}, those that only change another are left out, as are those with a file that is missing. */
    List<Manifest> all(boolean areWhole) {
        List<Manifest> all = new ArrayList<>();
        Map.of("configMapGenerator", Reference.CONFIG_MAP, "secretGenerator", Reference.SECRET)
                .forEach((key, kind) -> {
                    FieldPath list = FieldPath.ROOT.field(key);
                    for (int i = 0; i < list.in(kustomization.json()).size(); i++) {
                        if (!areWhole
                                || !list.index(i)
                                        .in(kustomization.json())
                                        .path("behavior")
                                        .asText()
                                        .equals("merge")) {
                            generated(list.index(i), kind).ifPresent(all::add);
                        }
                    }
                });
        return all;
    }

    private Optional<Manifest> generated(FieldPath field, Kind kind) {
        JsonNode generator = field.in(kustomization.json());
        ObjectNode object = JsonNodeFactory.instance.objectNode().put("kind", kind.name());
        object.putObject("metadata")
                .put("name", generator.path("name").asText())
                .put("namespace", generator.path("namespace").asText(""));
        ObjectNode data = object.putObject(DATA.leaf());
        Map<List<String>, Source> sources =
                new HashMap<>(Map.of(List.of(), new Source(kustomization, field, IS_GENERATED)));
        for (JsonNode entry : Stream.concat(
                        generator.path("envs").valueStream(),
                        Stream.of(generator.path("env")).filter(JsonNode::isTextual))
                .toList()) {
            Manifest file = folder.variables(entry.asText()).orElse(null);
            if (file == null) {
                return Optional.empty();
            }
            file.tree().children().forEach((key, value) -> {
                // kustomize keeps the quotes of a value.
                String quote = value.span().style() == Span.Style.PLAIN
                        ? ""
                        : value.span().style() == Span.Style.SINGLE_QUOTED ? "'" : "\"";
                data.put(key, quote + value.json().asText() + quote);
                sources.put(
                        DATA.key(key).tokens(),
                        new Source(
                                file,
                                FieldPath.ROOT.field(key),
                                quote.isEmpty()
                                        ? ""
                                        : "kustomize keeps the quotes around this value; remove them first"));
            });
        }
        for (int i = 0; i < generator.path("literals").size(); i++) {
            String[] sides = (generator.get("literals").path(i).asText() + "=").split("=", 2);
            data.put(sides[0], Strings.CS.removeEnd(sides[1], "=").replaceFirst("(?s)^([\"'])(.*)\\1$", "$2"));
            sources.put(
                    DATA.key(sides[0]).tokens(),
                    new Source(kustomization, field.field("literals").index(i), IS_GENERATED));
        }
        for (JsonNode entry : generator.path("files")) {
            String path = entry.asText().substring(entry.asText().indexOf('=') + 1);
            String key = path.equals(entry.asText())
                    ? PathText.nameOf(path)
                    : StringUtils.substringBefore(entry.asText(), '=');
            Optional<Manifest> file = folder.text(path);
            data.put(key, file.map(found -> found.text(Manifest.TEXT)).orElse(null));
            file.ifPresent(found -> sources.put(DATA.key(key).tokens(), new Source(found, Manifest.TEXT, "")));
        }
        return Optional.of(Manifest.ofAnyKind(kustomization.file(), new Located(object, 1, Map.of()))
                .attached(Map.of(), sources));
    }

    /** Leads the keys of a ConfigMap that kustomize has built back to the generator that gave them their values. */
    static Manifest traced(Manifest built, List<Manifest> generated) {
        Map<List<String>, Source> sources = new HashMap<>();
        DATA.in(built.json())
                .forEachEntry((key, value) -> generated.stream()
                        .filter(one -> built.text(Fields.NAME).contains(one.text(Fields.NAME))
                                && one.text(DATA.key(key)).equals(value.asText().replace("\r\n", "\n"))
                                && DATA.in(one.json()).has(key))
                        .findFirst()
                        .ifPresent(one -> sources.put(DATA.key(key).tokens(), one.sourceOf(DATA.key(key)))));
        return built.attached(Map.of(), sources);
    }
}
