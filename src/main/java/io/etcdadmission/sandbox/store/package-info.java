/** How the sandbox stores EtcdClusters, and sends each write through the two hooks. */
@NullMarked
package io.etcdadmission.sandbox.store;

import org.jspecify.annotations.NullMarked;
