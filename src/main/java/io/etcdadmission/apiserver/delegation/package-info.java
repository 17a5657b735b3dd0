/** Delegates authentication and authorization to kube-apiserver. */
@NullMarked
package io.etcdadmission.apiserver.delegation;

import org.jspecify.annotations.NullMarked;
