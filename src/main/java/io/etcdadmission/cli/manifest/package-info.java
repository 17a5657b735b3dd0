/** Reads manifests as kubectl does, and remembers the line of every field. */
@NullMarked
package io.etcdadmission.cli.manifest;

import org.jspecify.annotations.NullMarked;
