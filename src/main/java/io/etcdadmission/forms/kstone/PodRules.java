package io.etcdadmission.forms.kstone;

import io.etcdadmission.document.Fields;
import io.etcdadmission.policy.Check;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Scope;
import io.etcdadmission.policy.Severity;
import io.etcdadmission.policy.Write;
import io.etcdadmission.policy.kubernetes.Pods;
import io.etcdadmission.policy.kubernetes.Resources;
import io.etcdadmission.policy.kubernetes.Scheduling;
import io.etcdadmission.policy.rules.PerFormRules;
import io.fabric8.kubernetes.api.model.ResourceRequirements;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

public final class PodRules {
    public static final Rule POD_TEMPLATE_INVALID =
            PerFormRules.POD_TEMPLATE_INVALID.withCheck(Check.onFields(PodRules::templateInvalid, Fields.TEMPLATE));

    public static final Rule RESOURCES_INVALID = new Rule(
            "resources-invalid",
            Severity.HARMFUL,
            Scope.STATE,
            "The resources must be valid in a Pod. A request must not be above its limit, an amount must not be"
                    + " negative, and the name must be one that Kubernetes knows.",
            Check.onFields(PodRules::resourcesInvalid, KstoneFields.RESOURCES));

    public static final Rule RESERVED_LABEL = new Rule(
            "reserved-label",
            Severity.ADVISORY,
            Scope.STATE,
            "The pod template should not set the operator's `cluster-name` or `voting-member` label.",
            Check.onFields(PodRules::reservedLabel, KstoneFields.POD_LABELS));

    /** The operator writes these over whatever the template says. */
    private static final List<String> OWN_LABELS = List.of(KstoneForm.CLUSTER_NAME, KstoneForm.VOTING_MEMBER);

    private PodRules() {}

    private static void templateInvalid(Write write, Consumer<Fault> report) {
        Template template = Spec.of(write.object()).template();
        Pods.checkMetadata(Fields.TEMPLATE, template.labels(), OWN_LABELS, template.annotations(), report);
        Pods.checkVariables(KstoneFields.ENV, template.env(), report);
        Scheduling.checkSpread(KstoneFields.SPREAD, template.topologySpreadConstraints(), report);
        Pods.checkPlacement(Fields.TEMPLATE, Map.of(), template.tolerations(), template.affinity(), report);
    }

    private static void resourcesInvalid(Write write, Consumer<Fault> report) {
        ResourceRequirements resources = Spec.of(write.object()).template().resources();
        if (resources != null) {
            Resources.check(KstoneFields.RESOURCES, resources, report);
        }
    }

    private static void reservedLabel(Write write, Consumer<Fault> report) {
        for (String key : OWN_LABELS) {
            String value = Spec.of(write.object()).template().labels().get(key);
            if (value != null) {
                report.accept(new Fault(
                        KstoneFields.POD_LABELS.key(key),
                        "the operator overwrites this label",
                        "remove it",
                        List.of(value)));
            }
        }
    }
}
