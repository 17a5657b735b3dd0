/** Derives the JSON types that a Java model expects, and checks JSON against them. */
@NullMarked
package io.etcdadmission.schema;

import org.jspecify.annotations.NullMarked;
