/** Plans a cluster's way to a later release of etcd. */
@NullMarked
package io.etcdadmission.upgrade;

import org.jspecify.annotations.NullMarked;
