package io.etcdadmission.etcd.plan;

import io.etcdadmission.compatibility.Internal;
import io.etcdadmission.etcd.Origin;

/**
 * A size above zero.
 *
 * @param text as the user wrote it
 */
@Internal
public record Amount(Origin field, String text, long bytes) {}
