/** The two commands that start a server, {@code serve} and {@code sandbox}, and their flags. */
@NullMarked
package io.etcdadmission.cli.serve;

import org.jspecify.annotations.NullMarked;
