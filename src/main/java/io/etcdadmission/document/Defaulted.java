package io.etcdadmission.document;

import java.util.List;

/**
 * An object with its defaults.
 *
 * @param edits the edits that were made to the object as written, in order
 * @param notices what its author should know about those edits
 */
public record Defaulted(ClusterDocument document, List<Edit> edits, List<Notice> notices) {}
