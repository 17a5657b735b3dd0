package io.etcdadmission.policy;

import java.util.Locale;

/** Which rules run, and which of them deny. */
public enum Profile {
    STANDARD,
    /** Denies on core rules only, for moving from the operator's own webhook. */
    COMPATIBLE,
    /** Denies what {@link #STANDARD} denies, and adds advice for clusters whose data matters. */
    PRODUCTION,
    /** Turns every denial that can be softened into a warning, for a rollout. */
    WARN;

    Action actionFor(Severity severity) {
        return switch (severity) {
            case CORE, CUSTOM -> Action.DENY;
            case HARMFUL -> this == COMPATIBLE ? Action.WARN : Action.DENY;
            case ADVISORY -> Action.WARN;
            case PRODUCTION -> this == PRODUCTION ? Action.WARN : Action.IGNORE;
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
