/** Reads YAML and JSON files into a tree that remembers the line of every value. */
@NullMarked
package io.etcdadmission.yaml;

import org.jspecify.annotations.NullMarked;
