package io.etcdadmission.cluster;

import static io.etcdadmission.text.UserText.quoted;

import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Another object that a cluster names, and that the operator does not create.
 *
 * @param namespace empty for a kind that has none
 */
public record Reference(Kind kind, String namespace, String name) {
    public enum Kind {
        SECRET,
        STORAGE_CLASS
    }

    /** By the field that holds each name. */
    public static Map<FieldPath, Reference> in(ClusterDocument cluster) {
        Map<FieldPath, Reference> references = new LinkedHashMap<>();
        for (FieldPath field : Fields.SECRET_NAMES) {
            String stated = field.isWithin(Fields.CREDENTIAL_SECRET) ? cluster.text(Fields.CREDENTIAL_NAMESPACE) : "";
            references.put(
                    field,
                    new Reference(Kind.SECRET, stated.isEmpty() ? cluster.namespace() : stated, cluster.text(field)));
        }
        references.put(Fields.STORAGE_CLASS, new Reference(Kind.STORAGE_CLASS, "", cluster.text(Fields.STORAGE_CLASS)));
        references.values().removeIf(reference -> reference.name.isEmpty());
        return references;
    }

    @Override
    public String toString() {
        return kind == Kind.SECRET
                ? "Secret " + quoted(name) + " in namespace " + quoted(namespace)
                : "StorageClass " + quoted(name);
    }
}
