package io.etcdadmission.admission;

import com.github.fge.jsonpatch.JsonPatchOperation;
import io.etcdadmission.policy.Verdict;
import java.util.List;

/** What an {@link Admit} decided. */
record Decision(Verdict verdict, List<JsonPatchOperation> patch) {}
