package io.etcdadmission.policy.custom;

/** The expression asked for something that the request does not show. The message can follow "as". */
final class NotKnown extends RuntimeException {

    NotKnown(String reason) {
        super(reason, null, false, false);
    }

    static NotKnown inAScaleRequest() {
        return new NotKnown("a scale request shows only the size");
    }
}
