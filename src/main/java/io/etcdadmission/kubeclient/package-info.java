/** Calls the cluster that a kubeconfig names. It knows nothing of EtcdCluster. */
@NullMarked
package io.etcdadmission.kubeclient;

import org.jspecify.annotations.NullMarked;
