package io.etcdadmission.policy;

import io.etcdadmission.document.Defaulted;
import java.util.Optional;

/** A form whose objects the mutating hook completes. */
public interface Defaulter {
    /** What the policy file gives a new cluster that states no image. Where it is silent, the form chooses. */
    record ImageDefaults(Optional<String> version, Optional<String> repository) {
        static final ImageDefaults NONE = new ImageDefaults(Optional.empty(), Optional.empty());
    }

    /** Applies the defaults to a create or an update. */
    Defaulted withDefaults(Write write, ImageDefaults image);
}
