/** The EtcdCluster of kstone-etcd-operator. */
@NullMarked
package io.etcdadmission.forms.kstone;

import org.jspecify.annotations.NullMarked;
