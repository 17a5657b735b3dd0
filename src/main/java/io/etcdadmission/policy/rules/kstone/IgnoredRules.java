package io.etcdadmission.policy.rules.kstone;

import static io.etcdadmission.text.UserText.quoted;
import static java.util.Objects.requireNonNullElse;

import io.etcdadmission.cluster.ClusterDocument;
import io.etcdadmission.cluster.DroppedFields;
import io.etcdadmission.cluster.FieldPath;
import io.etcdadmission.cluster.Fields;
import io.etcdadmission.cluster.Template;
import io.etcdadmission.compatibility.Internal;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Scope;
import io.etcdadmission.policy.Severity;
import io.etcdadmission.policy.Write;
import io.etcdadmission.policy.kubernetes.Labels;
import io.etcdadmission.text.UserText;
import io.fabric8.kubernetes.api.model.Affinity;
import io.fabric8.kubernetes.api.model.LabelSelector;
import io.fabric8.kubernetes.api.model.PodAffinityTerm;
import io.fabric8.kubernetes.api.model.PodAntiAffinity;
import io.fabric8.kubernetes.api.model.WeightedPodAffinityTerm;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Rules on what the operator accepts, but never passes on to a pod. */
@Internal
public final class IgnoredRules {
    public static final Rule TEMPLATE_IGNORED = new Rule(
            "template-ignored",
            Severity.ADVISORY,
            Scope.STATE,
            "The pod template should not have `topologySpreadConstraints`, or another field that is [newer than"
                    + " kstone's operator](kstone.md#changes-that-never-arrive).",
            IgnoredRules::templateIgnored);

    public static final Rule CHANGE_IGNORED = new Rule(
            "change-ignored",
            Severity.ADVISORY,
            Scope.CHANGE,
            "Pod labels, pod annotations and the init image should not change. This rule also warns when a"
                    + " cluster domain is corrected or spelt differently, and when a new learner may already have joined"
                    + " as a voter.",
            IgnoredRules::changeIgnored);

    public static final Rule AFFINITY_INEFFECTIVE = new Rule(
            "affinity-ineffective",
            Severity.ADVISORY,
            Scope.STATE,
            "Pod anti-affinity should have a term that selects the cluster's own members.",
            IgnoredRules::affinityIneffective);

    private static final String CLUSTER_NAME = Labels.RESERVED.get(0);
    private static final String RECREATE = "if you need the change, create a new cluster and move the data there";

    private IgnoredRules() {}

    private static void templateIgnored(Write write, Consumer<Fault> report) {
        ClusterDocument object = write.object();
        if (!object.spec().template().topologySpreadConstraints().isEmpty()) {
            report.accept(new Fault(
                    Fields.SPREAD,
                    "these constraints never reach a pod, and they make the operator rewrite its TApp endlessly",
                    RestartRules.isEphemeral(write.stored()) && StoredAdvice.isOfStored(write)
                            ? "remove them"
                            : "remove them, and spread the members with podAntiAffinity",
                    List.of(object.written(Fields.SPREAD))));
        }
        for (FieldPath field : DroppedFields.in(object)) {
            boolean isFixed = field.isWithin(Fields.CLAIM) && StoredAdvice.isOfStored(write);
            report.accept(new Fault(
                    field,
                    "the operator or its TApp controller is too old for this field, and drops it",
                    isFixed ? "do not rely on it" : "remove it",
                    List.of(object.written(field))));
        }
    }

    private static void changeIgnored(Write write, Consumer<Fault> report) {
        Template before = write.stored().spec().template();
        Template after = write.object().spec().template();
        String ignored =
                "the operator applies this field only when it creates the cluster, so not even a new pod gets the change";
        if (!before.labels().equals(after.labels())) {
            report.accept(new Fault(Fields.POD_LABELS, ignored, RECREATE));
        }
        if (!before.annotations().equals(after.annotations())) {
            report.accept(new Fault(Fields.POD_ANNOTATIONS, ignored, RECREATE));
        }
        if (!write.stored().written(Fields.INIT_IMAGE).equals(write.object().written(Fields.INIT_IMAGE))) {
            report.accept(new Fault(Fields.INIT_IMAGE, ignored, RECREATE));
        }
        if (!write.stored().clusterDomain().equals(write.object().clusterDomain()) && !NameRules.movesDomain(write)) {
            report.accept(new Fault(
                    Fields.CLUSTER_DOMAIN,
                    "every pod's init container keeps " + quoted(write.stored().clusterDomain())
                            + ", and so do the members' peer URLs, so a later shrink would delete pods without removing their members",
                    RECREATE));
        }
        LearnerRules.namedTooLate(write).ifPresent(report);
    }

    private static void affinityIneffective(Write write, Consumer<Fault> report) {
        Affinity affinity = write.object().spec().template().affinity();
        PodAntiAffinity apart = affinity == null ? null : affinity.getPodAntiAffinity();
        if (apart == null || write.object().spec().size() < 2) {
            return;
        }
        List<PodAffinityTerm> terms = Stream.concat(
                        apart.getRequiredDuringSchedulingIgnoredDuringExecution().stream(),
                        apart.getPreferredDuringSchedulingIgnoredDuringExecution().stream()
                                .map(WeightedPodAffinityTerm::getPodAffinityTerm))
                .filter(Objects::nonNull)
                .toList();
        // Pods keep the labels that the cluster was created with.
        Map<String, String> labels =
                new HashMap<>(write.stored().spec().template().labels());
        String name = write.object().text(Fields.NAME);
        labels.put(CLUSTER_NAME, name);
        labels.put(Labels.RESERVED.get(1), "true");
        if (!terms.isEmpty()
                && terms.stream()
                        .noneMatch(term -> maySelect(term, write.object().namespace(), labels))) {
            FieldPath field = Fields.AFFINITY.field("podAntiAffinity");
            report.accept(new Fault(
                    field,
                    "no term selects this cluster's own pods, so they may all share a node",
                    "add a term that selects the label " + CLUSTER_NAME + "=" + UserText.plain(name),
                    List.of(write.object().written(field))));
        }
    }

    private static boolean maySelect(PodAffinityTerm term, String namespace, Map<String, String> labels) {
        LabelSelector selector = term.getLabelSelector();
        return selector != null
                && (term.getNamespaces().isEmpty() || term.getNamespaces().contains(namespace))
                && selector.getMatchLabels().entrySet().stream()
                        .allMatch(label -> mayMatch(label.getKey(), "In", List.of(label.getValue()), labels))
                && selector.getMatchExpressions().stream()
                        .allMatch(expression -> mayMatch(
                                requireNonNullElse(expression.getKey(), ""),
                                requireNonNullElse(expression.getOperator(), ""),
                                expression.getValues(),
                                labels));
    }

    private static boolean mayMatch(String key, String operator, List<String> values, Map<String, String> labels) {
        String value = labels.get(key);
        // The TApp controller adds labels of its own, and a name that is yet to be generated could be any.
        if (key.startsWith("tapp_") || (key.equals(CLUSTER_NAME) && "".equals(value))) {
            return true;
        }
        return switch (operator) {
            case "In" -> value != null && values.contains(value);
            case "NotIn" -> value == null || !values.contains(value);
            case "DoesNotExist" -> value == null;
            case "Exists" -> value != null;
            default -> true;
        };
    }
}
