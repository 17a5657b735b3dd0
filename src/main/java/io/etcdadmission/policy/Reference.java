package io.etcdadmission.policy;

import static io.etcdadmission.text.UserText.quoted;

import io.etcdadmission.document.FieldPath;

/**
 * A field that names another object.
 *
 * @param namespace empty for a kind that has none
 * @param needsContent false if all that matters is whether the object exists
 */
public record Reference(FieldPath field, Kind kind, String namespace, String name, boolean needsContent) {
    public static final Kind SECRET = new Kind("", "v1", "Secret", "secrets");
    public static final Kind STORAGE_CLASS = new Kind("storage.k8s.io", "v1", "StorageClass", "storageclasses");

    @Override
    public String toString() {
        return kind.name() + " " + quoted(name) + (namespace.isEmpty() ? "" : " in namespace " + quoted(namespace));
    }
}
