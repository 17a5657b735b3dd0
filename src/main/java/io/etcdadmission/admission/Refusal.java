package io.etcdadmission.admission;

/** A request that cannot be judged. The message is one line for its sender: the cause, then what to do. */
final class Refusal extends Exception {
    Refusal(String cause, String fix) {
        super(cause + "; " + fix, null, false, false);
    }
}
