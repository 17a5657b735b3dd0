package io.etcdadmission.policy;

/** Why a finding has the action that it has. */
public enum Standing {
    /** The write brings the fault, and the finding has its rule's action. */
    NEW,
    /** The stored object has the same fault, so it blocks nothing. */
    STORED,
    /** The rule denies, but this fault is not certain. */
    DOUBTED,
    /** The object's annotation waives the rule, and the requester may do that. */
    WAIVED,
    /** The policy file has an exception for the object. */
    EXCEPTED
}
