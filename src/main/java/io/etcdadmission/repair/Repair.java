package io.etcdadmission.repair;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.etcd.Advice;
import io.etcdadmission.etcd.plan.Rollout;
import io.etcdadmission.policy.Finding;
import io.etcdadmission.text.Secrets;
import java.util.Optional;

/**
 * A patch that removes a finding and adds no denial.
 *
 * @param restart when it restarts the pods of a cluster that runs
 */
public record Repair(Finding finding, Advice.Safety safety, Patch patch, Rollout.When restart) {
    public boolean isSafe() {
        return safety == Advice.Safety.SAFE;
    }

    /** Whether printing the patch, or a test of what it replaces, would show a secret of the document. */
    public boolean showsSecretOf(JsonNode document) {
        return patch.guarded(finding.field(), document).steps().stream()
                .anyMatch(step -> Secrets.areAt(document, step.path()) || Secrets.areIn(step.value()));
    }

    public boolean restartsPods() {
        return restart != Rollout.When.NEVER;
    }

    /** What it does to the pods, in words that follow "this". Empty if nothing. */
    public Optional<String> effect() {
        return Optional.of("restarts the pods" + (restart == Rollout.When.ON_RESIZE ? " at the next resize" : ""))
                .filter(any -> restartsPods());
    }
}
