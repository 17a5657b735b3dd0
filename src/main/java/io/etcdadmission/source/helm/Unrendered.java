package io.etcdadmission.source.helm;

import io.etcdadmission.etcd.plan.UnseenSettings;

/** Why a release has no objects to judge. */
public final class Unrendered extends RuntimeException {
    private final String fix;
    private final boolean isOutOfReach;

    private Unrendered(String problem, String fix, boolean isOutOfReach) {
        super(problem, null, false, false);
        this.fix = fix;
        this.isOutOfReach = isOutOfReach;
    }

    /** The release would fail for Flux or Argo CD too. */
    static Unrendered broken(String problem, String fix) {
        return new Unrendered(problem, fix, false);
    }

    /** The release may be sound, but needs something that cannot be had here. */
    static Unrendered outOfReach(String problem, String fix) {
        return new Unrendered(problem, fix, true);
    }

    static Unrendered inAnotherRevision() {
        return outOfReach(
                "its chart or its values are taken from a tag or a commit",
                "pipe the output of helm template to check");
    }

    public UnseenSettings reason() {
        return new UnseenSettings(String.valueOf(getMessage()), fix);
    }

    public boolean isOutOfReach() {
        return isOutOfReach;
    }
}
