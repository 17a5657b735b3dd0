package io.etcdadmission.apiserver;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/**
 * Gives a {@code JsonNode} member the schema of a record. As in a custom resource, unknown fields are dropped from a
 * request, but types and required fields are checked only once the strategy has prepared the object.
 */
@Retention(RetentionPolicy.RUNTIME)
public @interface KeptAsWritten {
    Class<?> value();
}
