/** The commands that run without a server. */
@NullMarked
package io.etcdadmission.cli;

import org.jspecify.annotations.NullMarked;
