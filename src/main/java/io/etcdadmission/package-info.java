/** The entry point, which picks the command to run. */
@NullMarked
package io.etcdadmission;

import org.jspecify.annotations.NullMarked;
