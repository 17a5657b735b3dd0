package io.etcdadmission.etcd.plan;

import io.etcdadmission.etcd.Origin;

/**
 * A size above zero.
 *
 * @param text as the user wrote it
 */
public record Amount(Origin field, String text, long bytes) {}
