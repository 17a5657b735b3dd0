/** Finds the etcds of a cluster, and judges them as they are stored. */
@NullMarked
package io.etcdadmission.audit;

import org.jspecify.annotations.NullMarked;
