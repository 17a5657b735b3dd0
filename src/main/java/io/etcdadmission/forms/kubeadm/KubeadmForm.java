package io.etcdadmission.forms.kubeadm;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Fields;
import io.etcdadmission.etcd.Origin;
import io.etcdadmission.etcd.plan.Image;
import io.etcdadmission.etcd.plan.Invocation;
import io.etcdadmission.etcd.plan.Members;
import io.etcdadmission.etcd.plan.Observed;
import io.etcdadmission.etcd.plan.Plan;
import io.etcdadmission.etcd.plan.PodLimits;
import io.etcdadmission.etcd.plan.Rollout;
import io.etcdadmission.etcd.plan.Spread;
import io.etcdadmission.policy.Form;
import io.etcdadmission.policy.Kind;
import io.etcdadmission.policy.RuleSet;
import java.util.List;
import java.util.Optional;

/** Makes the plan of the etcd that kubeadm starts on each control plane node. */
public final class KubeadmForm extends Form {
    private static final String KUBEADM = "kubeadm.k8s.io";
    private static final String CLUSTER_API = "controlplane.cluster.x-k8s.io";
    private static final String CONFIGURATION = "ClusterConfiguration";
    private static final String CONTROL_PLANE = "KubeadmControlPlane";
    private static final String RESOURCE = "kubeadmcontrolplanes";
    private static final FieldPath TEMPLATE_SPEC = Fields.TEMPLATE.field("spec");
    private static final FieldPath REPLICAS = Fields.SPEC.field("replicas");
    private static final FieldPath FROM_A_CLUSTER_CLASS = Fields.LABELS.key("topology.cluster.x-k8s.io/owned");

    /** Of a kind's versions, the newest comes first. */
    public static final List<Form> ALL = List.of(
            new KubeadmForm(
                    new Kind(KUBEADM, "v1beta4", CONFIGURATION, ""), FieldPath.ROOT, KubeadmModel.WithList.class),
            new KubeadmForm(
                    new Kind(KUBEADM, "v1beta3", CONFIGURATION, ""), FieldPath.ROOT, KubeadmModel.WithMap.class),
            new KubeadmForm(
                    new Kind(CLUSTER_API, "v1beta2", CONTROL_PLANE, RESOURCE),
                    Fields.SPEC,
                    KubeadmModel.PlaneWithList.class),
            new KubeadmForm(
                    new Kind(CLUSTER_API, "v1beta1", CONTROL_PLANE, RESOURCE),
                    Fields.SPEC,
                    KubeadmModel.PlaneWithMap.class),
            new KubeadmForm(
                    new Kind(CLUSTER_API, "v1beta2", CONTROL_PLANE + "Template", ""), TEMPLATE_SPEC, JsonNode.class),
            new KubeadmForm(
                    new Kind(CLUSTER_API, "v1beta1", CONTROL_PLANE + "Template", ""), TEMPLATE_SPEC, JsonNode.class));

    private final FieldPath configuration;
    private final FieldPath version;

    private KubeadmForm(Kind kind, FieldPath spec, Class<?> model) {
        super("kubeadm", kind, model);
        boolean isKubeadms = kind.group().equals(KUBEADM);
        configuration = isKubeadms ? spec : spec.field("kubeadmConfigSpec").field("clusterConfiguration");
        version = spec.field(isKubeadms ? "kubernetesVersion" : "version");
    }

    @Override
    public boolean isShared() {
        return true;
    }

    @Override
    public boolean describesEtcd(JsonNode json) {
        return !configuration.in(json).path("etcd").hasNonNull("external");
    }

    LocalEtcd localEtcd(ClusterDocument document) {
        return new LocalEtcd(document, configuration, version);
    }

    @Override
    public Plan plan(ClusterDocument document) {
        LocalEtcd etcd = localEtcd(document);
        Image image = etcd.image();
        JsonNode replicas = document.written(REPLICAS);
        Invocation invocation = etcd.merge();
        return new Plan(
                replicas.isInt()
                        ? Members.sharingFlags(REPLICAS, Math.max(0, replicas.intValue()))
                        : Members.ONE_OF_SOME,
                image,
                invocation,
                etcd.volume(),
                PodLimits.UNKNOWN,
                Spread.BY_NATURE,
                etcd.files(),
                Rollout.AT_ONCE,
                LocalEtcd.probesOn(invocation.on(image.likeliest())),
                new Observed(true, image.release(), doubtOnRollout(document), false));
    }

    /** Cluster API replaces the machines, whereas kubeadm's own file changes nothing until kubeadm is run. */
    @Override
    public Rollout.When restartsPods(ClusterDocument before, ClusterDocument after) {
        return kind().isInClusters() && !before.written(configuration).equals(after.written(configuration))
                ? Rollout.When.AT_ONCE
                : Rollout.When.NEVER;
    }

    @Override
    public Origin releaseField(ClusterDocument document, Image image) {
        return localEtcd(document).tagField();
    }

    /** A control plane's status has the lowest version that one of its machines runs. */
    private String doubtOnRollout(ClusterDocument document) {
        JsonNode status = document.written(Fields.STATUS);
        int current = status.path("upToDateReplicas")
                .asInt(status.path("updatedReplicas").asInt());
        return current < status.path("replicas").asInt()
                        || !status.path("version")
                                .asText(document.text(version))
                                .equals(document.text(version))
                ? "the last change has not reached every machine"
                : "";
    }

    @Override
    public void configure(RuleSet rules) {
        KubeadmRules.configure(rules, version.parent());
    }

    @Override
    public Optional<String> howTheImageArrives() {
        return Optional.of(
                "kubeadm chooses etcd's release by that of Kubernetes unless imageTag is set, so each step sets that field. Remove it once Kubernetes has caught up.");
    }

    /** Cluster API's Cluster owns its control plane, but leaves its spec alone. */
    @Override
    public boolean keepsPatches(ClusterDocument document, boolean hasOwner) {
        return whyNeverDenied(document).isEmpty();
    }

    @Override
    public Optional<String> noteOnOwner(ClusterDocument document, String owner) {
        return keepsPatches(document, true) ? Optional.of("this is the control plane of " + owner) : Optional.empty();
    }

    @Override
    public String whyNeverDenied(ClusterDocument document) {
        return document.written(FROM_A_CLUSTER_CLASS).isMissingNode()
                ? ""
                : "Cluster API makes this object from a ClusterClass";
    }
}
