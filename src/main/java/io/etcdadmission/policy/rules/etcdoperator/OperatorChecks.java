package io.etcdadmission.policy.rules.etcdoperator;

import static io.etcdadmission.forms.etcdoperator.EtcdOperatorForm.FORM;
import static io.etcdadmission.forms.etcdoperator.OperatorCluster.POD_TEMPLATE;
import static io.etcdadmission.forms.etcdoperator.OperatorCluster.SIZE;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.cluster.FieldPath;
import io.etcdadmission.forms.etcdoperator.OperatorCluster;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Write;
import io.etcdadmission.policy.kubernetes.Pods;
import io.etcdadmission.policy.rules.document.ProtectionRules;
import io.etcdadmission.policy.rules.etcd.DurabilityRules;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Adds etcd-operator's checks to the rules that it shares with kstone, so that one id means the same in both. */
public final class OperatorChecks {
    private static final Map<String, Rule.Check> OWN = Map.of(
            "name-format",
            OperatorNameRules::nameFormat,
            "version-format",
            OperatorNameRules::versionFormat,
            "size-range",
            OperatorChecks::sizeRange,
            "scale-down",
            OperatorStorageRules::scaleDown,
            "storage-missing",
            DurabilityRules.STORAGE_MISSING.advising(OperatorStorageRules::adviceOnMissing),
            "storage-invalid",
            OperatorStorageRules::storageInvalid,
            "storage-immutable",
            OperatorStorageRules::storageImmutable,
            "pod-template-invalid",
            OperatorChecks::podTemplateInvalid,
            "protected-label",
            ProtectionRules.withPodLabels(POD_TEMPLATE.field("metadata").field("labels")));

    // The operator overwrites these, so their values do not matter.
    private static final List<String> OWN_LABELS = List.of("app", "controller");

    private OperatorChecks() {}

    public static Rule addedTo(Rule rule) {
        Rule.Check own = OWN.get(rule.id());
        return own == null ? rule : rule.withCheckFor(FORM, own);
    }

    private static void sizeRange(Write write, Consumer<Fault> report) {
        JsonNode size = write.object().decoded(SIZE);
        if (size.asLong() < 1) {
            report.accept(Fault.advised(
                    SIZE,
                    size.isMissingNode() ? "is required" : size + " is below 1",
                    () -> DurabilityRules.toResize(SIZE, size.asLong(), "use 3, 5 or 7"),
                    List.of(size.asLong())));
        }
    }

    private static void podTemplateInvalid(Write write, Consumer<Fault> report) {
        FieldPath metadata = POD_TEMPLATE.field("metadata");
        write.object()
                .decoded(metadata, OperatorCluster.PodMetadata.class)
                .ifPresent(pod -> Pods.checkMetadata(
                        metadata,
                        requireNonNullElse(pod.labels(), Map.of()),
                        OWN_LABELS,
                        requireNonNullElse(pod.annotations(), Map.of()),
                        report));
        FieldPath spec = POD_TEMPLATE.field("spec");
        write.object()
                .decoded(spec, OperatorCluster.PodSpec.class)
                .ifPresent(pod -> Pods.checkPlacement(
                        spec,
                        requireNonNullElse(pod.nodeSelector(), Map.of()),
                        requireNonNullElse(pod.tolerations(), List.of()),
                        pod.affinity(),
                        report));
    }
}
