/** The rules that come from how etcd-io/etcd-operator behaves. */
@NullMarked
package io.etcdadmission.policy.rules.etcdoperator;

import org.jspecify.annotations.NullMarked;
