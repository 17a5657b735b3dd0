package io.etcdadmission.policy;

import java.util.Locale;

/** Which rules deny. */
public enum Profile {
    STANDARD,
    /** Denies on core rules only, for moving from the operator's own webhook. */
    COMPATIBLE;

    Action actionFor(Severity severity) {
        return switch (severity) {
            case CORE -> Action.DENY;
            case HARMFUL -> this == STANDARD ? Action.DENY : Action.WARN;
            case ADVISORY -> Action.WARN;
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
