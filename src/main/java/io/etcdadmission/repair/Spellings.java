package io.etcdadmission.repair;

import io.etcdadmission.document.FieldPath;
import java.util.Optional;

/** How the numbers and booleans of a document were written, as {@code 1.10} and {@code yes} are lost once parsed. */
@FunctionalInterface
public interface Spellings {
    Spellings UNKNOWN = field -> Optional.empty();

    Optional<String> at(FieldPath field);
}
