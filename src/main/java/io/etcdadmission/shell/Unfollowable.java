package io.etcdadmission.shell;

/** Thrown when a script cannot be followed. The message follows "as", and quotes nothing of the script. */
public final class Unfollowable extends RuntimeException {
    Unfollowable(String reason) {
        super(reason, null, false, false);
    }
}
