package io.etcdadmission.admission;

import io.etcdadmission.guard.EtcdGuard;
import io.etcdadmission.policy.Policy;
import io.etcdadmission.policy.Write;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Runs the rules. It never patches. */
@Component
record ValidatingAdmit(Policy policy, Optional<EtcdGuard> guard) implements Admit {
    @Override
    public Decision admit(Write write) {
        return new Decision(policy.validate(write), List.of());
    }
}
