package io.etcdadmission.sandbox.store;

import com.fasterxml.jackson.annotation.JsonClassDescription;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.annotation.JsonTypeName;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.apiserver.ApiObject;
import io.etcdadmission.apiserver.KeptAsWritten;
import io.etcdadmission.forms.kstone.EtcdCluster;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import org.jspecify.annotations.Nullable;

/** An EtcdCluster as it is stored. It keeps the JSON as written, because the rules' model would drop some fields. */
@JsonTypeName(EtcdCluster.KIND)
@JsonClassDescription("An etcd cluster, run by kstone-etcd-operator.")
@JsonInclude(JsonInclude.Include.NON_NULL)
record StoredCluster(
        ObjectMeta metadata,

        @KeptAsWritten(ClusterSchema.Spec.class) @JsonPropertyDescription("What the cluster should be.") @Nullable
        JsonNode spec,

        @KeptAsWritten(ClusterSchema.Status.class) @JsonPropertyDescription("What the operator has seen.") @Nullable
        JsonNode status)
        implements ApiObject,
                ApiObject.WithStatus<StoredCluster, JsonNode>,
                ApiObject.WithScale<StoredCluster>,
                ApiObject.WithDefaults<StoredCluster> {
    @Override
    public StoredCluster withStatus(@Nullable JsonNode other) {
        return new StoredCluster(metadata, spec, other);
    }

    /** Applies the CRD's only default. The other defaults come from the mutating hook, and apply only to writes. */
    @Override
    public StoredCluster withDefaults() {
        return status == null ? withStatus(JsonNodeFactory.instance.objectNode().put("phase", "Creating")) : this;
    }

    @Override
    public int wantedReplicas() {
        return spec == null ? 0 : spec.path("size").asInt();
    }

    @Override
    public int observedReplicas() {
        return status == null ? 0 : status.path("members").size();
    }

    @Override
    public StoredCluster withReplicas(int replicas) {
        ObjectNode scaled =
                spec instanceof ObjectNode written ? written.deepCopy() : JsonNodeFactory.instance.objectNode();
        return new StoredCluster(metadata, scaled.put("size", replicas), status);
    }

    @Nullable
    String phase() {
        return status == null ? null : status.path("phase").textValue();
    }
}
