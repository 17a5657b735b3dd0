package io.etcdadmission.policy;

import static io.etcdadmission.text.UserText.quoted;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Related;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * A field that names another object.
 *
 * @param namespace empty for a kind that has none
 * @param needsContent false if all that matters is whether the object exists
 */
public record Reference(FieldPath field, Kind kind, String namespace, String name, boolean needsContent) {
    public static final Kind SECRET = new Kind("", "v1", "Secret", "secrets");
    public static final Kind CONFIG_MAP = new Kind("", "v1", "ConfigMap", "configmaps");
    public static final Kind SERVICE = new Kind("", "v1", "Service", "services");
    public static final Kind REVISION = new Kind("apps", "v1", "ControllerRevision", "controllerrevisions");
    public static final Kind STORAGE_CLASS = new Kind("storage.k8s.io", "v1", "StorageClass", "storageclasses");

    /** The objects that a document's form wants to see, each at the field that it would get. */
    public static List<Reference> allIn(Form form, JsonNode json, String namespace) {
        Set<Reference> all = new LinkedHashSet<>();
        form.gather(json, new Surroundings() {
            @Override
            public void addObject(Kind kind, String name) {
                all.add(new Reference(Related.ALL.field(kind.name()).key(name), kind, namespace, name, true));
            }
        });
        return List.copyOf(all);
    }

    /** What a document keeps of the object. */
    public JsonNode partOf(JsonNode object) {
        return Related.partOf(object, kind.name());
    }

    @Override
    public String toString() {
        return kind.name() + " " + quoted(name) + (namespace.isEmpty() ? "" : " in namespace " + quoted(namespace));
    }
}
