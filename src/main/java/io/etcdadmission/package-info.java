/** The wiring: the command line, and the mapper, limits and policy that the other packages are handed. */
@NullMarked
package io.etcdadmission;

import org.jspecify.annotations.NullMarked;
