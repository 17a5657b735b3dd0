/** What the sandbox uses in place of a Kubernetes cluster: access control, a kubeconfig, and clusters from files. */
@NullMarked
package io.etcdadmission.sandbox;

import org.jspecify.annotations.NullMarked;
