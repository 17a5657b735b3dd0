/** The commands, which parse their flags and hand the work to other packages. */
@NullMarked
package io.etcdadmission.cli;

import org.jspecify.annotations.NullMarked;
