package io.etcdadmission.forms.kstone;

import static io.etcdadmission.policy.Check.onFields;
import static io.etcdadmission.policy.Scope.STATE;
import static io.etcdadmission.policy.Severity.ADVISORY;
import static io.etcdadmission.policy.Severity.HARMFUL;

import io.etcdadmission.document.Fields;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Write;
import io.etcdadmission.policy.kubernetes.Pods;
import io.etcdadmission.policy.kubernetes.Resources;
import io.etcdadmission.policy.kubernetes.Scheduling;
import io.etcdadmission.policy.rules.PerFormRules;
import io.fabric8.kubernetes.api.model.ResourceRequirements;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

final class PodRules {
    static final List<Rule> ALL = List.of(
            PerFormRules.POD_TEMPLATE_INVALID.withCheck(onFields(PodRules::templateInvalid, Fields.TEMPLATE)),
            new Rule("resources-invalid", HARMFUL, STATE, onFields(PodRules::resourcesInvalid, KstoneFields.RESOURCES)),
            new Rule("reserved-label", ADVISORY, STATE, onFields(PodRules::reservedLabel, KstoneFields.POD_LABELS)));

    /** The operator writes these over whatever the template says. */
    private static final List<String> OWN_LABELS = List.of(KstoneForm.CLUSTER_NAME, KstoneForm.VOTING_MEMBER);

    private PodRules() {}

    static void templateInvalid(Write write, Consumer<Fault> report) {
        Template template = Spec.of(write.object()).template();
        Pods.checkMetadata(Fields.TEMPLATE, template.labels(), OWN_LABELS, template.annotations(), report);
        Pods.checkVariables(KstoneFields.ENV, template.env(), report);
        Scheduling.checkSpread(KstoneFields.SPREAD, template.topologySpreadConstraints(), report);
        Pods.checkPlacement(Fields.TEMPLATE, Map.of(), template.tolerations(), template.affinity(), report);
    }

    static void resourcesInvalid(Write write, Consumer<Fault> report) {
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
