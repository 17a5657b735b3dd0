/**
 * What kube-apiserver refuses in the Pods and claims that the operator makes. Fields that Kubernetes gained after 1.21
 * are not checked, as the operator drops them.
 */
@NullMarked
package io.etcdadmission.policy.kubernetes;

import org.jspecify.annotations.NullMarked;
