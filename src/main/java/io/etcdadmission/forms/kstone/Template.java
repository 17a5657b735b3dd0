package io.etcdadmission.forms.kstone;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.Affinity;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaimSpec;
import io.fabric8.kubernetes.api.model.ResourceRequirements;
import io.fabric8.kubernetes.api.model.Toleration;
import io.fabric8.kubernetes.api.model.TopologySpreadConstraint;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@code spec.template}: what the operator copies into each member's pod and volume claim. */
record Template(
        Map<String, String> labels,
        Map<String, String> annotations,
        List<String> extraArgs,
        List<EnvVar> env,
        @Nullable Affinity affinity,
        List<Toleration> tolerations,
        List<TopologySpreadConstraint> topologySpreadConstraints,
        @Nullable PersistentVolumeClaimSpec persistentVolumeClaimSpec,
        @Nullable ResourceRequirements resources) {
    static final Template EMPTY =
            new Template(Map.of(), Map.of(), List.of(), List.of(), null, List.of(), List.of(), null, null);

    public Template {
        labels = requireNonNullElse(labels, Map.of());
        annotations = requireNonNullElse(annotations, Map.of());
        extraArgs = requireNonNullElse(extraArgs, List.of());
        env = requireNonNullElse(env, List.of());
        tolerations = requireNonNullElse(tolerations, List.of());
        topologySpreadConstraints = requireNonNullElse(topologySpreadConstraints, List.of());
    }
}
