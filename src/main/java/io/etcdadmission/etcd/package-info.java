/** Facts about etcd: its releases, their flags, and what stops it from starting. It knows nothing of Kubernetes. */
@NullMarked
package io.etcdadmission.etcd;

import org.jspecify.annotations.NullMarked;
