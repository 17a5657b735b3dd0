/** What has been seen of a running etcd, and what a request would take away from it. It calls nothing. */
@NullMarked
package io.etcdadmission.running;

import org.jspecify.annotations.NullMarked;
