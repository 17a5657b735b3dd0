package io.etcdadmission.forms.workload;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Fields;
import io.etcdadmission.etcd.Url;
import io.etcdadmission.etcd.plan.Plan;
import io.etcdadmission.etcd.plan.Spread;
import io.etcdadmission.forms.shared.MemberPods;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A StatefulSet, Deployment, DaemonSet or Pod, and the containers in it that run etcd. */
public final class Workload {
    static final FieldPath REPLICAS = Fields.SPEC.field("replicas");

    static final FieldPath SERVICE_NAME = Fields.SPEC.field("serviceName");
    static final FieldPath POD_MANAGEMENT = Fields.SPEC.field("podManagementPolicy");
    static final FieldPath WHEN_SCALED =
            Fields.SPEC.field("persistentVolumeClaimRetentionPolicy").field("whenScaled");
    static final FieldPath CLAIM_TEMPLATES = Fields.SPEC.field("volumeClaimTemplates");
    // Bounds the work. Real pods have one or two.
    static final int MOST_CONTAINERS = 8;
    private static final Set<String> CONTROLLER_LABELS = Set.of(
            "statefulset.kubernetes.io/pod-name",
            "apps.kubernetes.io/pod-index",
            "controller-revision-hash",
            "pod-template-hash");

    private final WorkloadForm form;
    private final ClusterDocument document;
    private final Map<String, EtcdContainer> containers = new LinkedHashMap<>();
    private final Map<String, Plan> plans = new LinkedHashMap<>();

    Workload(WorkloadForm form, ClusterDocument document) {
        this.form = form;
        this.document = document;
        PodContainers.allIn(form.podSpec(), document.written(FieldPath.ROOT))
                .limit(MOST_CONTAINERS)
                .flatMap(command -> new ContainerReader(this, command).all().stream())
                .forEach(container ->
                        containers.put(container.name() + container.start().key(), container));
        containers.forEach((key, container) -> plans.put(key, container.plan()));
    }

    /** By the same keys as the plans. */
    public Map<String, EtcdContainer> containers() {
        return Collections.unmodifiableMap(containers);
    }

    Map<String, Plan> plans() {
        return Collections.unmodifiableMap(plans);
    }

    ClusterDocument document() {
        return document;
    }

    FieldPath podSpec() {
        return form.podSpec();
    }

    boolean isStatefulSet() {
        return form.kind().name().equals("StatefulSet");
    }

    boolean isDaemonSet() {
        return form.kind().name().equals("DaemonSet");
    }

    boolean isPod() {
        return form.equals(WorkloadForm.POD);
    }

    /** How many pods it asks for. A DaemonSet counts as one, since its nodes are not known. */
    int replicas() {
        return Math.max(0, document.written(REPLICAS).asInt(1));
    }

    /** The name of a StatefulSet's pod, counting from 0. Other pods' names are not known in advance. */
    Optional<String> podName(int index) {
        return Optional.of(document.text(Fields.NAME))
                .filter(name -> isStatefulSet() && !name.isEmpty())
                .map(name -> name + "-" + (firstOrdinal() + index));
    }

    long firstOrdinal() {
        return document.written(Fields.SPEC).path("ordinals").path("start").asInt();
    }

    /** Whether Kubernetes deletes the claims of the pods that a lower {@code replicas} removes. */
    boolean deletesClaimsWhenScaled() {
        return document.text(WHEN_SCALED).equals("Delete");
    }

    MemberPods pods() {
        return MemberPods.of(
                document, podSpec().parent().field("metadata").field("labels"), Map.of(), CONTROLLER_LABELS::contains);
    }

    Spread spread() {
        if (isDaemonSet()) {
            return Spread.BY_NATURE;
        }
        JsonNode spec = document.written(podSpec());
        MemberPods pods = pods();
        // The scheduler gives a port of a node to one pod only.
        boolean takesHostPort = spec.path("containers")
                .valueStream()
                .flatMap(container -> container.path("ports").valueStream())
                .anyMatch(port -> port.path("hostPort").asInt() > 0
                        || spec.path("hostNetwork").booleanValue());
        return pods.spread(
                document,
                podSpec().field("affinity"),
                takesHostPort
                        || spec.path("topologySpreadConstraints").valueStream().anyMatch(pods::maySelect));
    }

    /** On the node's network, or with its domain in it, a pod's host name is not its name. */
    Optional<String> hostName(int index) {
        JsonNode spec = document.written(podSpec());
        return podName(index)
                .or(() -> Optional.ofNullable(spec.path("hostname").textValue()))
                .filter(any -> !spec.path("hostNetwork").booleanValue()
                        && !spec.path("setHostnameAsFQDN").booleanValue());
    }

    /** What the variables of the pod with this index can be filled in with. */
    Map<String, String> podFields(int index) {
        Map<String, String> fields = new HashMap<>();
        JsonNode metadata = document.written(podSpec().parent()).path("metadata");
        for (String map : List.of("labels", "annotations")) {
            metadata.path(map)
                    .forEachEntry((key, value) -> fields.put("metadata." + map + "['" + key + "']", value.asText()));
        }
        podName(index).ifPresent(name -> {
            fields.put("metadata.labels['apps.kubernetes.io/pod-index']", Long.toString(firstOrdinal() + index));
            fields.put("metadata.name", name);
            fields.put("metadata.labels['statefulset.kubernetes.io/pod-name']", name);
        });
        fields.put("metadata.namespace", document.namespace());
        fields.put("status.podIP", Url.POD_ADDRESS);
        fields.put(
                "status.hostIP",
                document.written(podSpec()).path("hostNetwork").booleanValue() ? Url.POD_ADDRESS : Url.NODE_ADDRESS);
        return fields;
    }

    /**
     * Why the pods may not run what this stored object says, or empty. A change may then be the way back from one
     * that failed, and must not be blocked.
     */
    String doubtOnRollout() {
        JsonNode status = document.written(Fields.STATUS);
        if (isPod()) {
            return status.path("containerStatuses")
                            .valueStream()
                            .anyMatch(container -> !container.path("ready").booleanValue())
                    ? "the pod is not ready"
                    : "";
        }
        int pods = count(status, "replicas", "currentNumberScheduled");
        if (pods > 0 && count(status, "readyReplicas", "numberReady") == 0) {
            return "no pod is ready";
        }
        return count(status, "updatedReplicas", "updatedNumberScheduled") < pods
                ? "the last change has not reached every pod"
                : "";
    }

    /** A DaemonSet has its own names for these counts. */
    private static int count(JsonNode status, String name, String ofDaemonSet) {
        return status.path(name).asInt(status.path(ofDaemonSet).asInt());
    }
}
