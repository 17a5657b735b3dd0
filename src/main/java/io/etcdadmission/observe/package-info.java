/** Reads how the members of a running etcd are doing. */
@NullMarked
package io.etcdadmission.observe;

import org.jspecify.annotations.NullMarked;
