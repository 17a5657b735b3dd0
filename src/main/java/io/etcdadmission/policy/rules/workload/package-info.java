/** The rules on how a StatefulSet, Deployment, DaemonSet or Pod runs etcd. */
@NullMarked
package io.etcdadmission.policy.rules.workload;

import org.jspecify.annotations.NullMarked;
