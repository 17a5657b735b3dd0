package io.etcdadmission.policy;

/** How seriously a rule is meant. A {@link Profile} turns this into an {@link Action}. */
public enum Severity {
    /** Covers something that the operator's own webhook refuses, so every profile denies. */
    CORE,
    /** One of the team's own rules, which denies in the same profiles. */
    CUSTOM,
    /** Certainly fails or harms. */
    HARMFUL,
    /** Probably a mistake, but may be meant. */
    ADVISORY,
    /** Fine for a trial, but not for production. Only that profile runs it. */
    PRODUCTION;

    public boolean isAdvice() {
        return this == ADVISORY || this == PRODUCTION;
    }
}
