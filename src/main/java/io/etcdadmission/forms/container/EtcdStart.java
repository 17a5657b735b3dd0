package io.etcdadmission.forms.container;

import io.etcdadmission.etcd.plan.Invocation;

/**
 * One way in which etcd is started.
 *
 * @param key tells it from the other ways of the same command line; empty for the first start of the first member
 * @param isPrepared whether something may run before it that adds the member to its cluster, or restores its data
 * @param isRead false if a script could not be followed
 */
public record EtcdStart(String key, Invocation invocation, boolean isPrepared, boolean isRead) {
    /** What every key but the empty one starts with. */
    public static final String OTHER_WAY = "#";

    public EtcdStart withKey(String other) {
        return new EtcdStart(other, invocation, isPrepared, isRead);
    }
}
