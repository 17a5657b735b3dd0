package io.etcdadmission.policy;

/** What a finding does to the write that earned it. */
public enum Action {
    DENY,
    WARN
}
