/** The EtcdCluster of etcd-io/etcd-operator. */
@NullMarked
package io.etcdadmission.forms.etcdoperator;

import org.jspecify.annotations.NullMarked;
