/** What the sandbox has in place of a cluster around it: who may call, a kubeconfig, and clusters from files. */
@NullMarked
package io.etcdadmission.sandbox;

import org.jspecify.annotations.NullMarked;
