package io.etcdadmission.source.rewrite;

/** Why a file is left as it is, in words that follow "as". */
final class Unwritable extends Exception {
    Unwritable(String reason) {
        super(reason, null, false, false);
    }
}
