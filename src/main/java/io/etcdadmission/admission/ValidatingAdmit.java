package io.etcdadmission.admission;

import io.etcdadmission.policy.Policy;
import io.etcdadmission.policy.Write;
import java.util.List;
import org.springframework.stereotype.Component;

/** Runs the rules. It never patches. */
@Component
record ValidatingAdmit(Policy policy) implements Admit {
    @Override
    public Decision admit(Write write) {
        return new Decision(policy.validate(write), List.of());
    }
}
