package io.etcdadmission.policy;

import io.etcdadmission.policy.Write.Operation;

/** What a rule looks at, and so which writes it applies to. */
public enum Scope {
    /** Whether the object can be decoded at all. Also applied before defaulting. */
    TYPES,
    /** The size alone, which is all that a scale request shows. */
    SIZE,
    /** The object as it would be stored. */
    STATE,
    /** A new object. */
    CREATION,
    /** The difference from the stored object, both with their defaults. Silent when nothing changes. */
    CHANGE,
    /** Like {@link #CHANGE}, but it goes on while an earlier change has not reached the members. */
    PENDING_CHANGE,
    /** The stored object, when it is deleted. */
    DELETION,
    /** A request that takes something away from a running cluster. Only the guard sees those. */
    DISRUPTION,
    /** The object as its author wrote it. Checked only in a preview. */
    MANIFEST,
    /** The objects that a stored object refers to. Checked only in an audit. */
    REFERENCES,
    /** How the members of a stored object are doing. Checked only in an audit. */
    HEALTH,
    /** A change, weighed against how the members are doing. Checked only in a preview. */
    LIVE_CHANGE,
    /** A manifest that is taken out of a repository. Checked only in a preview. */
    REMOVAL;

    /** The writes that it applies to, in words. */
    public String description() {
        return switch (this) {
            case TYPES -> "create, update, scale, also before defaults";
            case SIZE -> "create, update, scale";
            case STATE -> "create, update";
            case CREATION -> "create";
            case CHANGE, PENDING_CHANGE -> "update";
            case DELETION -> "delete";
            case DISRUPTION -> "the guard only";
            case MANIFEST -> "check and reviews only";
            case REFERENCES, HEALTH -> "audit only";
            case LIVE_CHANGE -> "check and upgrade with --live only";
            case REMOVAL -> "check --since only";
        };
    }

    public boolean isServedByHooks() {
        return !isForManifests() && this != REFERENCES && this != HEALTH;
    }

    boolean isOfChange() {
        return this == CHANGE || this == PENDING_CHANGE || this == LIVE_CHANGE;
    }

    boolean isForManifests() {
        return this == MANIFEST || this == REMOVAL || this == LIVE_CHANGE;
    }

    public boolean covers(Operation operation) {
        return switch (this) {
            case TYPES, SIZE -> operation == Operation.SCALE || STATE.covers(operation);
            case STATE, MANIFEST -> operation == Operation.UPDATE || CREATION.covers(operation);
            case DISRUPTION -> operation == Operation.DISRUPT;
            case CREATION -> operation == Operation.CREATE || operation == Operation.AUDIT;
            case REFERENCES, HEALTH -> operation == Operation.AUDIT;
            case CHANGE, PENDING_CHANGE, LIVE_CHANGE -> operation == Operation.UPDATE;
            case DELETION, REMOVAL -> operation == Operation.DELETE;
        };
    }
}
