package io.etcdadmission.cluster;

import static io.etcdadmission.text.UserText.quoted;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Another object that a cluster names, and that the operator does not create.
 *
 * @param namespace empty for a kind that has none
 */
public record Reference(Kind kind, String namespace, String name) {
    public enum Kind {
        SECRET,
        STORAGE_CLASS,
        /** The certificate that the operator needs to find in a Secret with a CA. */
        CA_CERTIFICATE,
        /** The private key that the operator needs to find in a Secret with a CA. */
        CA_KEY
    }

    /** Returns the cluster's references, keyed by the field that holds each name. */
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

    /** What the operator must find inside the Secret at {@link Fields#CA_SECRET}, if it signs anything with that. */
    public static List<Reference> withinAuthority(ClusterDocument cluster) {
        String name = cluster.text(Fields.CA_SECRET);
        boolean signs = Stream.of(CertificateRole.values())
                .anyMatch(role -> cluster.written(role.generateField()).booleanValue());
        return name.isEmpty() || !signs
                ? List.of()
                : Stream.of(Kind.CA_CERTIFICATE, Kind.CA_KEY)
                        .map(kind -> new Reference(kind, cluster.namespace(), name))
                        .toList();
    }

    @Override
    public String toString() {
        return kind != Kind.STORAGE_CLASS
                ? "Secret " + quoted(name) + " in namespace " + quoted(namespace)
                : "StorageClass " + quoted(name);
    }
}
