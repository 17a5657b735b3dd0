/** Connections whose every wait and answer is bounded, and whose protocols can be stacked on each other. */
@NullMarked
package io.etcdadmission.wire;

import org.jspecify.annotations.NullMarked;
