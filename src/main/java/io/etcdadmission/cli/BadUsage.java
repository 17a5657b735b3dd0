package io.etcdadmission.cli;

/** Flags that cannot work as they are given. The message is one line: the cause, then what to do. */
public final class BadUsage extends RuntimeException {
    public BadUsage(String message) {
        super(message, null, false, false);
    }
}
