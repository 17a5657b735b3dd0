package io.etcdadmission.etcd.plan;

import io.etcdadmission.etcd.Origin;
import java.util.Optional;

/**
 * Whether the scheduler is asked to keep the members on different nodes.
 *
 * @param isAsked empty when the document does not say where its members run
 * @param field where pod anti-affinity is written, or would be
 * @param label a label of the members' pods as {@code key=value}, or empty if none is known
 */
public record Spread(Optional<Boolean> isAsked, Origin field, String label) {

    static final Spread UNKNOWN = new Spread(Optional.empty(), Origin.NONE, "");

    /** For a form that runs one member on each machine. */
    public static final Spread BY_NATURE = new Spread(Optional.of(true), Origin.NONE, "");
}
