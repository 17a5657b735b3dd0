package io.etcdadmission.document;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;

/**
 * What a document's etcd gets from other objects and files. It travels within the document, under a key that no schema
 * has, so that a change of it is a change of the document, and a finding can name a field of it.
 */
public final class Related {
    public static final FieldPath ALL = FieldPath.ROOT.field("$related");

    /** By name, each with only its {@code data}. */
    public static final FieldPath CONFIG_MAPS = ALL.field("ConfigMap");

    /** By name, each with only the keys of its {@code data}. */
    public static final FieldPath SECRETS = ALL.field("Secret");

    /** By name, each with only its {@code spec}. */
    public static final FieldPath SERVICES = ALL.field("Service");

    /** The PodDisruptionBudgets that may select its pods, by name, each with only its {@code spec}. */
    public static final FieldPath BUDGETS = ALL.field("PodDisruptionBudget");

    /** A StatefulSet's earlier revisions, by name, each with only its {@code template}. */
    public static final FieldPath REVISIONS = ALL.field("ControllerRevision");

    /** The text or the parsed content of each, by its path from the document's folder. */
    public static final FieldPath FILES = ALL.field("File");

    /** For each plan that is one member of a cluster, the others. */
    public static final FieldPath MEMBERS = ALL.field("Members");

    /** The variables, each as its own key, that Flux may fill in before the document is applied. */
    public static final FieldPath SUBSTITUTED = ALL.field("Substituted");

    private Related() {}

    /** Why the value of a field may not be what is written there, or empty. */
    public static String doubtOn(FieldPath field, ClusterDocument document) {
        JsonNode variables = document.written(SUBSTITUTED);
        String value = variables.isEmpty() ? "" : document.written(field).toString();
        return variables.propertyStream().anyMatch(variable -> value.contains(variable.getKey()))
                ? "Flux may fill in the variable first"
                : "";
    }

    /** Returns a copy that has these values at these fields, and shares the rest. */
    public static ObjectNode with(ObjectNode document, Map<FieldPath, JsonNode> values) {
        if (values.isEmpty()) {
            return document;
        }
        ObjectNode copy = document.objectNode().setAll(document);
        ObjectNode all = copy.putObject(ALL.leaf());
        ALL.in(document).forEachEntry((kind, byName) -> byName.forEachEntry(all.withObjectProperty(kind)::set));
        values.forEach(
                (field, value) -> all.withObjectProperty(field.parent().leaf()).set(field.leaf(), value));
        return copy;
    }

    /** Returns the document as its author wrote it. */
    public static JsonNode without(JsonNode document) {
        return document instanceof ObjectNode object && object.has(ALL.leaf())
                ? object.objectNode().<ObjectNode>setAll(object).without(ALL.leaf())
                : document;
    }

    /** The part of an object that is kept. No value of a Secret is. */
    public static JsonNode partOf(JsonNode object, String kind) {
        ObjectNode part = JsonNodeFactory.instance.objectNode();
        boolean isSecret = kind.equals(SECRETS.leaf());
        if (kind.equals(REVISIONS.leaf())) {
            return part.set("template", object.at("/data/spec/template"));
        }
        if (!isSecret && !kind.equals(CONFIG_MAPS.leaf())) {
            return object.has("spec") ? part.set("spec", object.get("spec")) : part;
        }
        ObjectNode data = part.putObject("data");
        for (String key : List.of("data", isSecret ? "stringData" : "binaryData")) {
            object.path(key)
                    .forEachEntry(
                            (name, value) -> data.set(name, isSecret || !key.equals("data") ? data.nullNode() : value));
        }
        return part;
    }

    /** Whether the field holds the whole text of a file, or is a place in that. */
    public static boolean isTextFile(FieldPath field) {
        return field.parent().equals(FILES);
    }

    /** A field's name leaves out the key of this class. It also leaves out a file's name, which reports show anyway. */
    static int stepsToHide(FieldPath field, int steps) {
        return field.isWithin(FILES) ? Math.min(3, steps - 1) : field.isWithin(ALL) ? 1 : 0;
    }
}
