/** The plan: what etcd would end up with, independent of any form. Any value in it may be unknown. */
@NullMarked
package io.etcdadmission.etcd.plan;

import org.jspecify.annotations.NullMarked;
