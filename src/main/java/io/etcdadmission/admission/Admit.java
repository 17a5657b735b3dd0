package io.etcdadmission.admission;

import io.etcdadmission.guard.EtcdGuard;
import io.etcdadmission.policy.Write;
import java.util.Optional;

/** Decides on one write. It knows nothing of HTTP or of the AdmissionReview around the write. */
@FunctionalInterface
interface Admit {
    Decision admit(Write write);

    /** The guard, which then decides in this one's place, with what it reads from the cluster. */
    default Optional<EtcdGuard> guard() {
        return Optional.empty();
    }
}
