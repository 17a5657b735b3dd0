package io.etcdadmission.report;

import org.jspecify.annotations.Nullable;

/** Something that could not be read or judged. */
record Failure(@Nullable Place place, String message, boolean isUnread) {
    @Override
    public String toString() {
        return (place == null ? "" : place + ": ") + message;
    }
}
