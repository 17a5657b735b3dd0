/** The extension API, which serves reports on stored clusters and reviews of changes through kube-apiserver. */
@NullMarked
package io.etcdadmission.extension;

import org.jspecify.annotations.NullMarked;
