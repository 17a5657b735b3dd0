package io.etcdadmission.resources;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.etcdadmission.cluster.FieldPath;
import io.etcdadmission.policy.Verdict;
import java.util.List;

/** One thing said about an object, with the members that {@code check -o json} gives it. */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
record Remark(
        @JsonPropertyDescription("The rule's id. A note may have none.")
        String rule,

        @JsonPropertyDescription("deny, warn or note.") String action,

        @JsonPropertyDescription("The EtcdCluster's field, such as spec.size.")
        String field,

        @JsonPropertyDescription("What is wrong, and what to do.")
        String message) {
    static List<Remark> findingsOf(Verdict verdict) {
        return verdict.findings().stream()
                .map(finding -> new Remark(
                        finding.rule(),
                        finding.action().toString(),
                        finding.field().toString(),
                        finding.message()))
                .toList();
    }

    static Remark note(String rule, FieldPath field, String message) {
        return new Remark(rule, "note", field.toString(), message);
    }
}
