package io.etcdadmission.policy;

import java.util.Optional;

/** What the policy file gives a new cluster that states no image. Where it is silent, the form chooses. */
public record ImageDefaults(Optional<String> version, Optional<String> repository) {
    static final ImageDefaults NONE = new ImageDefaults(Optional.empty(), Optional.empty());
}
