package io.etcdadmission.check;

import io.etcdadmission.policy.Form;
import io.etcdadmission.report.Place;
import io.etcdadmission.source.repository.Inputs;
import io.etcdadmission.source.repository.Inputs.Role;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** What one file or overlay says about an object. Several may hold one name, each for a Kubernetes cluster of its own. */
final class ObjectCopy {

    /** It is kept as text, since trees take ten times the memory. */
    record Document(Place place, String json, Form form) {}

    final Inputs inputs;
    final String file;
    final Role role;
    final List<String> path;

    /** More than one if the file repeats the object. */
    final List<Document> documents = new ArrayList<>();

    /** Whether it is in an included kustomization, and in a namespace that the overlays above it do not use. */
    boolean hasOwnNamespace;

    ObjectCopy(Inputs inputs, String file) {
        this.inputs = inputs;
        this.file = file;
        role = inputs.roleOf(file);
        path = List.of(file.split("/", -1));
    }

    boolean isTopLevel() {
        return role == Role.TOP_LEVEL;
    }

    boolean isInIncludedKustomization() {
        return role == Role.INCLUDED_OVERLAY || role == Role.BASE;
    }

    boolean isBuilt() {
        return !inputs.overlayOf(file).isEmpty();
    }

    boolean isBelowFolderOf(ObjectCopy other) {
        Path folder = Path.of(other.file).toAbsolutePath().normalize().resolveSibling("");
        return Path.of(file).toAbsolutePath().normalize().startsWith(folder);
    }

    boolean hasSameContent(ObjectCopy other) {
        return !documents.isEmpty()
                && !other.documents.isEmpty()
                && documents.get(0).json.equals(other.documents.get(0).json);
    }
}
