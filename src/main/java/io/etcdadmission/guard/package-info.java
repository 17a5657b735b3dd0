/** Holds evictions, deletes and scaling that would cost a running etcd its quorum or its data. It gathers the facts, and the rules decide. */
@NullMarked
package io.etcdadmission.guard;

import org.jspecify.annotations.NullMarked;
