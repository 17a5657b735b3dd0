/** The services of a Compose file that run etcd. */
@NullMarked
package io.etcdadmission.forms.compose;

import org.jspecify.annotations.NullMarked;
