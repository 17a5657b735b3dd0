package io.etcdadmission.apiserver;

import com.fasterxml.jackson.annotation.JsonClassDescription;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import java.util.List;
import org.jspecify.annotations.Nullable;

@JsonClassDescription("How many replicas an object should have, and has.")
record Scale(
        ObjectMeta metadata, @Nullable Spec spec, @Nullable Status status) implements ApiObject {
    static final Resource<Scale> KIND = Resource.namespaced("autoscaling/v1", "scales", Scale.class)
            .withColumns(List.of(Column.integer("Desired", "The wanted replicas.", Scale::replicas)));

    record Spec(
            @JsonPropertyDescription("The wanted replicas. Absent means 0.")
            int replicas) {}

    record Status(
            @JsonPropertyDescription("The number of replicas that exist.")
            int replicas) {}

    static Scale of(ObjectMeta owner, ApiObject.WithScale<?> counts) {
        ObjectMeta metadata = new ObjectMeta();
        metadata.setName(owner.getName());
        metadata.setNamespace(owner.getNamespace());
        metadata.setUid(owner.getUid());
        metadata.setResourceVersion(owner.getResourceVersion());
        metadata.setCreationTimestamp(owner.getCreationTimestamp());
        return new Scale(metadata, new Spec(counts.wantedReplicas()), new Status(counts.observedReplicas()));
    }

    int replicas() {
        return spec == null ? 0 : spec.replicas();
    }

    int requireReplicas() {
        if (replicas() < 0) {
            throw ApiError.invalid("spec.replicas", replicas() + " is negative; use 0 or more");
        }
        return replicas();
    }
}
