package io.etcdadmission.forms.workload;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Fields;
import io.etcdadmission.document.Related;
import io.etcdadmission.etcd.Origin;
import io.etcdadmission.etcd.plan.Image;
import io.etcdadmission.etcd.plan.Invocation;
import io.etcdadmission.etcd.plan.Members;
import io.etcdadmission.etcd.plan.Plan;
import io.etcdadmission.etcd.plan.Rollout;
import io.etcdadmission.policy.Form;
import io.etcdadmission.policy.Kind;
import io.etcdadmission.policy.Reference;
import io.etcdadmission.policy.RuleSet;
import io.etcdadmission.policy.Surroundings;
import io.etcdadmission.policy.Write;
import io.etcdadmission.running.PodLayout;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Makes the plans of a workload, one for each container that runs etcd. */
public final class WorkloadForm extends Form {
    static final WorkloadForm STATEFUL_SET = new WorkloadForm(new Kind("apps", "v1", "StatefulSet", "statefulsets"));
    static final WorkloadForm DEPLOYMENT = new WorkloadForm(new Kind("apps", "v1", "Deployment", "deployments"));
    static final WorkloadForm DAEMON_SET = new WorkloadForm(new Kind("apps", "v1", "DaemonSet", "daemonsets"));
    public static final WorkloadForm POD = new WorkloadForm(new Kind("", "v1", "Pod", "pods"));
    public static final List<Form> ALL = Stream.of(
                    Stream.<Form>of(
                            STATEFUL_SET,
                            DEPLOYMENT,
                            DAEMON_SET,
                            new WorkloadForm(new Kind("apps", "v1", "ReplicaSet", "replicasets")),
                            new WorkloadForm(new Kind("", "v1", "ReplicationController", "replicationcontrollers")),
                            POD),
                    retired("apps", "v1beta2", "StatefulSet", "Deployment", "DaemonSet", "ReplicaSet"),
                    retired("apps", "v1beta1", "StatefulSet", "Deployment"),
                    retired("extensions", "v1beta1", "Deployment", "DaemonSet", "ReplicaSet"))
            .flatMap(kinds -> kinds)
            .toList();

    private static final FieldPath MIRROR = Fields.ANNOTATIONS.key("kubernetes.io/config.mirror");

    private WorkloadForm(Kind kind) {
        super("workload", kind, kind.name().equals("Pod") ? WorkloadModel.Pod.class : WorkloadModel.Templated.class);
    }

    /** The kinds of a version that Kubernetes 1.16 has dropped. Files may still have it. */
    private static Stream<Form> retired(String group, String version, String... kinds) {
        return Stream.of(kinds)
                .map(kind -> new WorkloadForm(new Kind(group, version, kind, kind.toLowerCase(Locale.ROOT) + "s")));
    }

    @Override
    public boolean isServed() {
        return kind().version().equals("v1");
    }

    @Override
    public void gather(JsonNode json, Surroundings surroundings) {
        PodContainers.gather(podSpec(), json, surroundings);
        String service = json.at("/spec/serviceName").asText("");
        if (!service.isEmpty() && Workload.REPLICAS.in(json).asInt() > 1) {
            surroundings.addObject(Reference.SERVICE, service);
        }
        PendingRollout.earlierRevisionIn(Fields.STATUS.in(json))
                .ifPresent(name -> surroundings.addObject(Reference.REVISION, name));
        if (kind().name().equals("StatefulSet")) {
            surroundings.addBudgets(Fields.TEMPLATE.in(json).at("/metadata/labels"));
        }
    }

    @Override
    public boolean usesConfigMaps() {
        return true;
    }

    @Override
    public boolean describesMembers() {
        return !kind().name().equals("StatefulSet");
    }

    @Override
    public boolean isShared() {
        return true;
    }

    @Override
    public boolean describesEtcd(JsonNode json) {
        return PodContainers.haveEtcd(podSpec().in(json));
    }

    @Override
    public Plan plan(ClusterDocument document) {
        return plans(document).values().stream()
                .findFirst()
                .orElseGet(() -> Plan.of(
                        Members.UNKNOWN,
                        Image.ofVersion(Origin.NONE, "", Optional.empty()),
                        Invocation.builder("", Origin.NONE, Origin.NONE).build()));
    }

    @Override
    public Map<String, Plan> plans(ClusterDocument document) {
        return workload(document).plans();
    }

    @Override
    public Optional<PodLayout> layout(ClusterDocument document) {
        return workload(document).containers().values().stream()
                .filter(container -> container.workload().isStatefulSet())
                .findFirst()
                .map(EtcdContainer::layout);
    }

    /** Apart from these, a workload's own metadata says nothing about its pods. A Pod's may fill in its variables. */
    @Override
    public void reuse(ClusterDocument document, ClusterDocument earlier) {
        if (!equals(POD)
                && Stream.of(Fields.SPEC, Fields.STATUS, Fields.OWNERS, Related.ALL)
                        .allMatch(field -> document.written(field).equals(earlier.written(field)))
                && document.isReadLike(earlier)) {
            earlier.readAs(Workload.class, unread -> workload(document));
        }
    }

    public Workload workload(ClusterDocument document) {
        return document.readAs(Workload.class, unread -> new Workload(this, unread));
    }

    @Override
    public Rollout.When restartsPods(ClusterDocument before, ClusterDocument after) {
        FieldPath pod = equals(POD) ? Fields.SPEC : Fields.TEMPLATE;
        return before.written(pod).equals(after.written(pod)) ? Rollout.When.NEVER : Rollout.When.AT_ONCE;
    }

    FieldPath podSpec() {
        return equals(POD) ? Fields.SPEC : Fields.TEMPLATE.field("spec");
    }

    @Override
    public boolean isCoveredByOwner(JsonNode json) {
        return Fields.OWNERS
                .in(json)
                .valueStream()
                .anyMatch(owner -> ALL.stream()
                        .anyMatch(form -> !form.equals(POD)
                                && form.kind()
                                        .is(
                                                owner.path("apiVersion").asText(),
                                                owner.path("kind").asText())));
    }

    @Override
    public String whyNeverDenied(ClusterDocument document) {
        if (isMirror(document)) {
            return "this only mirrors a static Pod";
        }
        return document.written(Fields.OWNERS).isEmpty() ? "" : "a controller owns this " + kind().name();
    }

    @Override
    public String whyNeverDenied(Write write) {
        boolean isRollback = write.operation() == Write.Operation.UPDATE
                && new PendingRollout(workload(write.stored())).isUndoneBy(workload(write.object()));
        return isRollback ? "this goes back to what most pods still run" : super.whyNeverDenied(write);
    }

    /** Whether it is the API server's copy of a Pod that a kubelet runs from a file. */
    private static boolean isMirror(ClusterDocument document) {
        return !document.written(MIRROR).isMissingNode();
    }

    @Override
    public void configure(RuleSet rules) {
        WorkloadRules.configure(rules, this);
    }

    /** A Pod's settings cannot change. */
    @Override
    public boolean keepsPatches(ClusterDocument document, boolean hasOwner) {
        return !equals(POD) && super.keepsPatches(document, hasOwner);
    }

    @Override
    public Optional<String> noteOnOwner(ClusterDocument document, String owner) {
        return isMirror(document)
                ? Optional.of(
                        "this is a static Pod of " + owner
                                + "; make your changes in its manifest on that node, and in kubeadm's configuration if kubeadm wrote it")
                : Optional.empty();
    }
}
