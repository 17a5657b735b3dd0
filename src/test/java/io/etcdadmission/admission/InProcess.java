package io.etcdadmission.admission;

import io.etcdadmission.Fixtures;
import io.etcdadmission.policy.Policy;
import java.util.Optional;

/** The hooks without Spring. */
public final class InProcess {
    private InProcess() {}

    public static Hooks hooks(Policy policy) {
        return new Hooks(
                Fixtures.MAPPER,
                new ReviewFrame(Fixtures.MAPPER, Fixtures.READER, policy),
                new MutatingAdmit(policy),
                new ValidatingAdmit(policy, Optional.empty()));
    }
}
