package io.etcdadmission.policy.rules.kstone;

import io.etcdadmission.cluster.Fields;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Scope;
import io.etcdadmission.policy.Severity;
import io.etcdadmission.policy.Write;
import io.etcdadmission.policy.kubernetes.Labels;
import io.etcdadmission.policy.kubernetes.Pods;
import io.etcdadmission.policy.kubernetes.Resources;
import io.fabric8.kubernetes.api.model.ResourceRequirements;
import java.util.List;
import java.util.function.Consumer;

public final class PodRules {
    public static final Rule POD_TEMPLATE_INVALID = new Rule(
            "pod-template-invalid",
            Severity.HARMFUL,
            Scope.STATE,
            "The pods' labels, annotations, variables, tolerations, spread and affinity must be [valid in a"
                    + " Pod](predictions.md#kubernetes).",
            (write, report) -> Pods.check(write.object().spec().template(), report));

    public static final Rule RESOURCES_INVALID = new Rule(
            "resources-invalid",
            Severity.HARMFUL,
            Scope.STATE,
            "The resources must be valid in a Pod. A request must not be above its limit, an amount must not be"
                    + " negative, and the name must be one that Kubernetes knows.",
            PodRules::resourcesInvalid);

    public static final Rule RESERVED_LABEL = new Rule(
            "reserved-label",
            Severity.ADVISORY,
            Scope.STATE,
            "The pod template should not set the operator's `cluster-name` or `voting-member` label.",
            PodRules::reservedLabel);

    private PodRules() {}

    private static void resourcesInvalid(Write write, Consumer<Fault> report) {
        ResourceRequirements resources = write.object().spec().template().resources();
        if (resources != null) {
            Resources.check(resources, report);
        }
    }

    private static void reservedLabel(Write write, Consumer<Fault> report) {
        for (String key : Labels.RESERVED) {
            String value = write.object().spec().template().labels().get(key);
            if (value != null) {
                report.accept(new Fault(
                        Fields.POD_LABELS.key(key), "the operator overwrites this label", "remove it", List.of(value)));
            }
        }
    }
}
