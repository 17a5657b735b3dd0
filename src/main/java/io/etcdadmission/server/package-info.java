/** Serving concerns that know nothing of etcd: limits, health, errors and draining. */
@NullMarked
package io.etcdadmission.server;

import org.jspecify.annotations.NullMarked;
