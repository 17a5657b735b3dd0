/** The rules on the tools that install etcd on a node: kubeadm and Talos. */
@NullMarked
package io.etcdadmission.policy.rules.installer;

import org.jspecify.annotations.NullMarked;
