package io.etcdadmission.policy.custom;

import java.util.Optional;

/**
 * What the document must show before one node of an expression has a value.
 *
 * @param computedKey for the lookup of a flag whose name is computed, the node that computes it
 */
record Guard(Read read, Need need, Optional<Long> computedKey) {

    enum Need {
        /** Only whether the value is there. */
        PRESENCE,
        /** The keys of a map, or all of any other value. */
        NAMES,
        VALUE
    }
}
