package io.etcdadmission.source;

import io.etcdadmission.document.FieldPath;

/**
 * Where a part of a manifest is really written.
 *
 * @param obstacle why it must not be changed there, in words that follow "as"; or empty
 */
public record Source(Manifest document, FieldPath field, String obstacle) {}
