package io.etcdadmission.cli.repository;

import io.etcdadmission.compatibility.Internal;

/** Ends a run with one line that says what to do. */
@Internal
public final class RepositoryFailure extends RuntimeException {

    RepositoryFailure(String message) {
        super(message, null, false, false);
    }
}
