package io.etcdadmission.source;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Fields;
import io.etcdadmission.forms.configfile.ConfigFileForm;
import io.etcdadmission.policy.Form;
import io.etcdadmission.yaml.Located;
import io.etcdadmission.yaml.Notation;
import java.util.Optional;

/**
 * One cluster from a file.
 *
 * @param template the one that Helm has named as its source
 * @param originNote the annotation in which kustomize has named its source, or empty
 */
public record Manifest(
        String file, Located tree, Form form, Notation notation, Optional<String> template, String originNote) {
    private static final String ORIGIN = "config.kubernetes.io/origin";

    private static final int MOST_WEIGHT = 32 * 1024;

    static Manifest of(String file, Located tree, Form form, Notation notation, Optional<String> template) {
        dropNullMembers(tree.json().path("spec"));
        String originNote = Fields.ANNOTATIONS.in(tree.json()).path(ORIGIN).asText();
        return new Manifest(file, tree, form, notation, template, originNote);
    }

    /** Whether it is etcd's own file, or a file of variables. */
    public boolean isSettingsFile() {
        return form.name().equals(ConfigFileForm.FORM.name());
    }

    /** Whether Helm or kustomize has marked it as their output. */
    public boolean isRendered() {
        return template.isPresent() || !originNote.isEmpty();
    }

    /** The local file that kustomize has named as its source, relative to the kustomization that was built. */
    public Optional<String> origin() {
        try {
            JsonNode parts = new YAMLMapper().readTree(originNote);
            return Optional.ofNullable(parts.path("path").textValue()).filter(path -> !parts.has("repo"));
        } catch (JsonProcessingException notKustomizes) {
            return Optional.empty();
        }
    }

    /** Removes the annotation behind {@link #origin}, for an object that would be applied without it. */
    public void dropOriginAnnotation() {
        if (Fields.ANNOTATIONS.in(json()) instanceof ObjectNode annotations
                && annotations.remove(ORIGIN) != null
                && annotations.isEmpty()) {
            json().withObjectProperty("metadata").remove("annotations");
        }
    }

    /** Whether it is of an ordinary size and shares no value with others, so that many like it can be judged at once. */
    public boolean isLight() {
        return weightOf(tree) < MOST_WEIGHT;
    }

    /** About as much as its characters in JSON. */
    private static long weightOf(Located value) {
        if (value.span().isShared()) {
            return MOST_WEIGHT;
        }
        long weight =
                16L + value.span().spelling().length() + value.key().spelling().length();
        for (Located child : value.children().values()) {
            weight += weightOf(child);
        }
        return weight;
    }

    public int line() {
        return tree.line();
    }

    public int lineOf(FieldPath field) {
        return tree.lineOf(field.tokens());
    }

    /**
     * Returns the object as the hooks would receive it. The API server first drops the spec's null members, which no
     * schema allows.
     */
    public ObjectNode json() {
        return (ObjectNode) tree.json();
    }

    private static void dropNullMembers(JsonNode value) {
        if (value instanceof ObjectNode object) {
            object.removeNulls();
        }
        value.forEach(Manifest::dropNullMembers);
    }
}
