/** How a command line starts etcd, directly or through a script, wherever that command line is written. */
@NullMarked
package io.etcdadmission.forms.container;

import org.jspecify.annotations.NullMarked;
