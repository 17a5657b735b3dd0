/** The EtcdCluster model, its defaults, and what the operator derives from it. */
@NullMarked
package io.etcdadmission.cluster;

import org.jspecify.annotations.NullMarked;
