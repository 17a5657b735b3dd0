package io.etcdadmission.restmapper;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** A name that discovery does not list. */
public final class NoMatch extends RuntimeException {
    private final boolean isCertain;

    NoMatch(String wanted, List<GroupVersion> undiscovered) {
        super(
                undiscovered.isEmpty()
                        ? "the cluster has no " + wanted
                        : "cannot tell whether the cluster has a " + wanted + ", as discovery failed for "
                                + undiscovered.stream()
                                        .map(GroupVersion::toString)
                                        .collect(joining(", "))
                                + "; see kubectl get apiservices");
        this.isCertain = undiscovered.isEmpty();
    }

    /** Returns false when the name could be in a group whose discovery failed. */
    public boolean isCertain() {
        return isCertain;
    }
}
