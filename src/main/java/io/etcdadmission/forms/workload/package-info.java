/** StatefulSets, Deployments, DaemonSets and Pods that run etcd in one of their containers. */
@NullMarked
package io.etcdadmission.forms.workload;

import org.jspecify.annotations.NullMarked;
