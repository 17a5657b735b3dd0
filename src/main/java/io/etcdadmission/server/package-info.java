/** Serving concerns that know nothing of etcd: TLS, limits, health, errors, warm-up and draining. */
@NullMarked
package io.etcdadmission.server;

import org.jspecify.annotations.NullMarked;
