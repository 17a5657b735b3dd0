package io.etcdadmission.source.repository;

/** Ends a run with one line that says what to do. */
public final class RepositoryFailure extends RuntimeException {

    RepositoryFailure(String message) {
        super(message, null, false, false);
    }
}
