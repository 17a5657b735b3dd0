package io.etcdadmission.forms.etcdoperator;

import static io.etcdadmission.forms.etcdoperator.OperatorCluster.POD_TEMPLATE;
import static io.etcdadmission.forms.etcdoperator.OperatorCluster.SIZE;
import static io.etcdadmission.policy.Check.onFields;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Fields;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.RuleSet;
import io.etcdadmission.policy.Write;
import io.etcdadmission.policy.kubernetes.Pods;
import io.etcdadmission.policy.rules.PerFormRules;
import io.etcdadmission.policy.rules.ProtectionRules;
import io.etcdadmission.policy.rules.ReferenceRules;
import io.etcdadmission.policy.rules.SharedRules;
import io.etcdadmission.policy.rules.etcd.DurabilityRules;
import io.etcdadmission.policy.rules.etcd.FlagRules;
import io.etcdadmission.policy.rules.etcd.OverrideRules;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** etcd-operator's own rules, and its checks or advice for shared ones. */
final class OperatorRules {
    // The operator overwrites these, so their values do not matter.
    private static final List<String> OWN_LABELS = List.of("app", "controller");

    private OperatorRules() {}

    static void configure(RuleSet rules) {
        rules.remove(SharedRules.FOR_OWN_COMMANDS);
        Stream.of(DormantRules.ALL, OperatorNameRules.ALL, OperatorTlsRules.ALL).forEach(rules::addAll);
        rules.add(
                PerFormRules.NAME_FORMAT.withCheck(onFields(OperatorNameRules::nameFormat, Fields.GENERATE_NAME)),
                PerFormRules.VERSION_FORMAT.withCheck(
                        onFields(OperatorNameRules::versionFormat, OperatorCluster.VERSION)),
                PerFormRules.SIZE_RANGE.withCheck(onFields(OperatorRules::sizeRange, SIZE)),
                PerFormRules.SCALE_DOWN.withCheck(onFields(OperatorStorageRules::scaleDown, SIZE)),
                PerFormRules.STORAGE_INVALID.withCheck(
                        onFields(OperatorStorageRules::storageInvalid, OperatorCluster.STORAGE)),
                PerFormRules.STORAGE_IMMUTABLE.withCheck(
                        onFields(OperatorStorageRules::storageImmutable, OperatorCluster.STORAGE)),
                PerFormRules.POD_TEMPLATE_INVALID.withCheck(onFields(OperatorRules::podTemplateInvalid, POD_TEMPLATE)),
                unlessTlsIsServed(OverrideRules.FLAG_LISTENER),
                unlessTlsIsServed(FlagRules.FLAG_VALUE),
                DurabilityRules.STORAGE_MISSING.advising(OperatorStorageRules::adviceOnMissing),
                ProtectionRules.withPodLabels(POD_TEMPLATE.field("metadata").field("labels")),
                ReferenceRules.storageClassMissing(document ->
                        EtcdOperatorForm.sharesAClaim(document) ? List.of() : List.of(OperatorCluster.STORAGE_CLASS)));
    }

    /** The operator's next release serves TLS, and an object does not tell which release will get it. */
    private static Rule unlessTlsIsServed(Rule rule) {
        return rule.withCheck(rule.check()
                .alsoReading(OperatorCluster.TLS, OperatorCluster.OPTIONS)
                .wrappedBy((write, report) -> rule.check()
                        .findFaults(
                                write,
                                fault -> report.accept(fault.doubting(
                                        write.object()
                                                                .decoded(OperatorCluster.TLS)
                                                                .isObject()
                                                        && write.object()
                                                                .text(fault.field())
                                                                .matches("--listen-\\S+[= ]https://.*")
                                                ? "an operator after v0.2 serves TLS"
                                                : "")))));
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
