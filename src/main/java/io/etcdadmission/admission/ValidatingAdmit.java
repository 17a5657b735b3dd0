package io.etcdadmission.admission;

import io.etcdadmission.policy.Policy;
import io.etcdadmission.policy.Write;
import org.springframework.stereotype.Component;

/** Runs the rules. It never patches. */
@Component
final class ValidatingAdmit implements Admit {
    private final Policy policy;

    ValidatingAdmit(Policy policy) {
        this.policy = policy;
    }

    @Override
    public Decision admit(Write write) {
        return Decision.of(policy.validate(write));
    }
}
