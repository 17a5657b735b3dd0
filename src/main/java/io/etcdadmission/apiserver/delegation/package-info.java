/** Leaves to kube-apiserver who a caller is, and what they may do. */
@NullMarked
package io.etcdadmission.apiserver.delegation;

import org.jspecify.annotations.NullMarked;
