/** Turns names into resources, from a cluster's discovery and by kubectl's rules. */
@NullMarked
package io.etcdadmission.restmapper;

import org.jspecify.annotations.NullMarked;
