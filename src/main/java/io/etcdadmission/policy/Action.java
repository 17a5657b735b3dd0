package io.etcdadmission.policy;

import java.util.Locale;

/** What a finding does to the write that it is about. */
public enum Action {
    DENY,
    WARN,
    /** The rule is not run, so no finding has this action. */
    IGNORE;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
