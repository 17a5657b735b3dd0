package io.etcdadmission.policy;

/** How seriously a rule is meant. A {@link Profile} turns this into an {@link Action}. */
public enum Severity {
    /** Covers something that the operator's own webhook refuses, so every profile denies. */
    CORE,
    /** Certainly fails or harms. */
    HARMFUL,
    /** Probably a mistake, but may be meant. */
    ADVISORY
}
