package io.etcdadmission.admission;

import io.etcdadmission.policy.Write;

/** Decides on one write. It knows nothing of HTTP or of the AdmissionReview around the write. */
@FunctionalInterface
interface Admit {
    Decision admit(Write write);
}
