package io.etcdadmission.audit;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.Fields;
import io.etcdadmission.kubeclient.ApiClient;
import io.etcdadmission.observe.Examination;
import io.etcdadmission.observe.Examiner;
import io.etcdadmission.policy.Form;
import java.util.Set;
import java.util.function.Supplier;

/** Starts to examine the stored etcds of one cluster. */
public record LiveStates(ApiClient api, Examiner examiner) {
    public Supplier<Examination> of(Form form, ClusterDocument stored) {
        return stored.isTooLarge() ? () -> Examination.NONE : examiner.examine(api, form, stored);
    }

    /** An operator's StatefulSet or Pod must not be counted beside its EtcdCluster. */
    public static boolean isOfAnOperator(Form form, JsonNode object, Set<Form> listed) {
        return form.isShared()
                && Fields.OWNERS
                        .in(object)
                        .valueStream()
                        .anyMatch(owner -> listed.stream().anyMatch(other -> other.manages(owner)));
    }
}
