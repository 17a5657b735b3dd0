/** Reads manifests as kubectl does, and remembers the line of every field. */
@NullMarked
package io.etcdadmission.source;

import org.jspecify.annotations.NullMarked;
