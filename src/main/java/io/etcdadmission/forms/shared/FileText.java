package io.etcdadmission.forms.shared;

import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Related;
import io.etcdadmission.policy.Surroundings;
import java.util.Optional;

/** The text of a file that a process can open, with the field of the document that holds it. */
public record FileText(FieldPath field, String text) {
    /** Looks for a file by its path from the document's folder. */
    public static Optional<FileText> find(Surroundings around, String path) {
        return around.text(path).map(text -> new FileText(Related.FILES.key(path), text));
    }
}
