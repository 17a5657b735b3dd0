package io.etcdadmission.shell;

/** The answer to a question that may have none until the script runs. */
public enum Truth {
    YES,
    NO,
    UNKNOWN;

    public static Truth of(boolean holds) {
        return holds ? YES : NO;
    }

    Truth negated() {
        return this == UNKNOWN ? UNKNOWN : of(this == NO);
    }

    Truth and(Truth other) {
        return this == NO || other == YES ? this : other;
    }

    Truth or(Truth other) {
        return negated().and(other.negated()).negated();
    }
}
