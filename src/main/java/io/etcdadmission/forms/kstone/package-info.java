/** The EtcdCluster of kstone-etcd-operator. Its model and its merge of flags are in {@code cluster}. */
@NullMarked
package io.etcdadmission.forms.kstone;

import org.jspecify.annotations.NullMarked;
