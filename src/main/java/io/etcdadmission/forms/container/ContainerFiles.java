package io.etcdadmission.forms.container;

import io.etcdadmission.forms.shared.FileText;
import java.util.Optional;

/** The files that a process finds when it starts. */
public interface ContainerFiles {

    /** Whether something is mounted that may hold the file. */
    default boolean mayProvide(String path) {
        return false;
    }

    /** The file, if its text is in sight. */
    default Optional<FileText> textOf(String path) {
        return Optional.empty();
    }
}
