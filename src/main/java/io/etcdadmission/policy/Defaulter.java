package io.etcdadmission.policy;

import io.etcdadmission.document.Defaulted;

/** A form whose objects the mutating hook completes. */
public interface Defaulter {
    /** Applies the defaults to a create or an update. */
    Defaulted withDefaults(Write write, ImageDefaults image);
}
