/** The kit's own storage: Kubernetes' semantics for objects, on etcd or in an embedded store. */
@NullMarked
package io.etcdadmission.apiserver.storage;

import org.jspecify.annotations.NullMarked;
