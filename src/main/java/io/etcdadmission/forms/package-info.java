/** A form is one way of writing down an etcd cluster. Each has a package below this one. */
@NullMarked
package io.etcdadmission.forms;

import org.jspecify.annotations.NullMarked;
