package io.etcdadmission.admission;

import com.github.fge.jsonpatch.JsonPatchOperation;
import io.etcdadmission.guard.Ruling;
import io.etcdadmission.policy.Verdict;
import java.util.List;

/** What an {@link Admit} decided.
 * @param wayOut a last line for a denial, or empty */
record Decision(Verdict verdict, List<JsonPatchOperation> patch, String wayOut) {
    Decision(Verdict verdict, List<JsonPatchOperation> patch) {
        this(verdict, patch, "");
    }

    static Decision of(Ruling ruling) {
        return new Decision(ruling.verdict(), List.of(), ruling.wayOut());
    }
}
