package io.etcdadmission.extension;

import com.fasterxml.jackson.annotation.JsonClassDescription;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.apiserver.ApiObject;
import io.etcdadmission.report.Remark;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import java.util.List;
import org.jspecify.annotations.Nullable;

@JsonClassDescription(
        "Asks what the deployed policy would say to a new or changed EtcdCluster. Create it with -o yaml, and read the status. Nothing is stored, and nothing is read from the cluster.")
record EtcdClusterReview(
        @JsonPropertyDescription("Its namespace is the EtcdCluster's. It needs no name.")
        ObjectMeta metadata,

        @JsonProperty(required = true) @JsonPropertyDescription("The question.")
        Spec spec,

        @JsonProperty(access = JsonProperty.Access.READ_ONLY) @JsonPropertyDescription("The answer.") @Nullable
        Status status)
        implements ApiObject {
    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Spec(
            @JsonProperty(required = true) @JsonPropertyDescription("The EtcdCluster as it would be written.")
            JsonNode object,

            @JsonPropertyDescription(
                    "The stored EtcdCluster, with its status, to judge an update. Without it, a create is judged.")
            @Nullable
            JsonNode oldObject) {}

    record Status(
            @JsonPropertyDescription("Whether the webhook would admit the write from you.")
            boolean allowed,

            @JsonPropertyDescription("What the rules deny, and what they warn of.")
            List<Remark> findings,

            @JsonInclude(JsonInclude.Include.NON_EMPTY)
            @JsonPropertyDescription("What else to know, such as a rule that could not be judged for certain.")
            List<Remark> notes,

            @JsonPropertyDescription("The EtcdCluster with its defaults.")
            JsonNode object) {}
}
