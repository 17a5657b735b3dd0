package io.etcdadmission.admission;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.document.Fields;
import io.etcdadmission.guard.GuardRequest;
import io.etcdadmission.guard.GuardRequest.Target;
import io.fabric8.kubernetes.api.model.GroupVersionResource;
import io.fabric8.kubernetes.api.model.admission.v1.AdmissionRequest;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Recognises the requests that are about an etcd's pods, claims and surroundings. */
final class GuardRequests {
    private static final Map<String, Target> TARGETS = Map.of(
            "CREATE /pods/eviction",
            Target.EVICTION,
            "DELETE /pods/",
            Target.POD,
            "DELETE /persistentvolumeclaims/",
            Target.CLAIM,
            "UPDATE apps/statefulsets/scale",
            Target.SCALE,
            "DELETE /services/",
            Target.SERVICE,
            "DELETE /namespaces/",
            Target.NAMESPACE,
            "UPDATE /configmaps/",
            Target.CONFIG_MAP);

    private GuardRequests() {}

    static Optional<GuardRequest> in(AdmissionRequest request) {
        GroupVersionResource resource = request.getResource();
        Target target = resource == null
                ? null
                : TARGETS.get(request.getOperation() + " " + requireNonNullElse(resource.getGroup(), "") + "/"
                        + resource.getResource() + "/" + requireNonNullElse(request.getSubResource(), ""));
        JsonNode object = objectOf(request.getObject());
        JsonNode stored = objectOf(request.getOldObject());
        // A pod without an owner is an etcd of its own.
        if (target == null || (target == Target.POD && Fields.OWNERS.in(stored).isEmpty())) {
            return Optional.empty();
        }
        // The deletes of a collection have no name, and kubectl drain shows its dry run only in the eviction's options.
        String name = Fields.NAME.in(stored).asText(requireNonNullElse(request.getName(), ""));
        return Optional.of(new GuardRequest(
                target,
                target == Target.NAMESPACE ? name : requireNonNullElse(request.getNamespace(), ""),
                name,
                object,
                stored,
                WriteExtractor.requesterOf(request),
                Boolean.TRUE.equals(request.getDryRun())
                        || !object.at("/deleteOptions/dryRun").isEmpty()));
    }

    private static JsonNode objectOf(@Nullable Object value) {
        return value instanceof ObjectNode json ? json : MissingNode.getInstance();
    }
}
