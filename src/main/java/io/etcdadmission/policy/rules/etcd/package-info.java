/** The rules about etcd. They read only the plan, so they hold for every form. */
@NullMarked
package io.etcdadmission.policy.rules.etcd;

import org.jspecify.annotations.NullMarked;
