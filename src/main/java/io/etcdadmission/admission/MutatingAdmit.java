package io.etcdadmission.admission;

import com.github.fge.jackson.jsonpointer.JsonPointer;
import com.github.fge.jsonpatch.AddOperation;
import com.github.fge.jsonpatch.JsonPatchOperation;
import com.github.fge.jsonpatch.ReplaceOperation;
import io.etcdadmission.document.Edit;
import io.etcdadmission.policy.Policy;
import io.etcdadmission.policy.Verdict;
import io.etcdadmission.policy.Write;
import java.util.List;
import org.springframework.stereotype.Component;

/** Applies the defaults as a patch of single paths, so that unknown fields and spellings survive. */
@Component
record MutatingAdmit(Policy policy) implements Admit {
    @Override
    public Decision admit(Write write) {
        Policy.Mutation mutation = policy.mutate(write);
        List<JsonPatchOperation> patch = mutation.defaulted().edits().stream()
                .map(MutatingAdmit::operation)
                .toList();
        return new Decision(
                new Verdict(mutation.verdict().findings(), mutation.defaulted().notices()), patch);
    }

    private static JsonPatchOperation operation(Edit edit) {
        JsonPointer pointer = JsonPointer.empty();
        for (String name : edit.path()) {
            pointer = pointer.append(name);
        }
        return edit.replaces() ? new ReplaceOperation(pointer, edit.value()) : new AddOperation(pointer, edit.value());
    }
}
