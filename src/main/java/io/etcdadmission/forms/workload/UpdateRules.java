package io.etcdadmission.forms.workload;

import static io.etcdadmission.policy.Scope.CHANGE;
import static io.etcdadmission.policy.Scope.MANIFEST;
import static io.etcdadmission.policy.Severity.HARMFUL;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Fields;
import io.etcdadmission.forms.container.DataPlace;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Write;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Rules on what Kubernetes itself does with an update of a workload. */
final class UpdateRules {
    static final List<Rule> ALL = List.of(
            new Rule(
                    "scale-deletes-claims",
                    HARMFUL,
                    CHANGE,
                    ContainerWrite.onFirstStart(UpdateRules::scaleDeletesClaims)),
            // The API server refuses these before it calls the webhook.
            new Rule("update-refused", HARMFUL, MANIFEST, ContainerWrite.onFirstStart(UpdateRules::updateRefused)));

    private static final FieldPath SELECTOR = Fields.SPEC.field("selector");

    private UpdateRules() {}

    private static void scaleDeletesClaims(ContainerWrite write, Consumer<Fault> report) {
        Workload before = write.stored().workload();
        Workload after = write.container().workload();
        boolean keepsAPod = Math.max(before.firstOrdinal(), after.firstOrdinal())
                < Math.min(before.firstOrdinal() + before.replicas(), after.firstOrdinal() + after.replicas());
        if (after.deletesClaimsWhenScaled()
                && before.replicas() > 0
                && !keepsAPod
                && mayKeepDataOnAClaimTemplate(write.stored())) {
            report.accept(new Fault(
                    Workload.WHEN_SCALED,
                    "this change removes every pod, and with Delete here Kubernetes then deletes every member's claim with all its data",
                    "write Retain"));
        }
    }

    private static boolean mayKeepDataOnAClaimTemplate(EtcdContainer container) {
        return container.data().claimSpec().isPresent()
                || container.log().claimSpec().isPresent()
                || (container.data().storage() == DataPlace.Storage.UNKNOWN
                        && container.mounts().lasting().stream()
                                .anyMatch(place -> place.claimSpec().isPresent()));
    }

    private static void updateRefused(ContainerWrite write, Consumer<Fault> report) {
        Workload before = write.stored().workload();
        Workload after = write.container().workload();
        if (write.operation() != Write.Operation.UPDATE || after.isPod()) {
            return;
        }
        Stream.of(
                        PodTemplates.firstChange(SELECTOR, before, after, UnaryOperator.identity()),
                        PodTemplates.firstChange(Workload.SERVICE_NAME, before, after, UnaryOperator.identity()),
                        PodTemplates.firstChange(
                                Workload.POD_MANAGEMENT,
                                before,
                                after,
                                policy -> TextNode.valueOf(policy.asText("OrderedReady"))),
                        PodTemplates.firstChange(Workload.CLAIM_TEMPLATES, before, after, UpdateRules::withoutDefaults))
                .flatMap(Optional::stream)
                .map(field -> new Fault(
                                field,
                                "Kubernetes refuses to update this field, and a forced apply would delete the workload",
                                "keep the stored value, "
                                        + (field.leaf().equals("storage")
                                                ? "and grow each member's PersistentVolumeClaim itself"
                                                : "or restore a snapshot into a new workload"))
                        .doubting(
                                write.container().command().image().repository().isEmpty() ? write.doubt() : ""))
                .forEach(report);
    }

    private static JsonNode withoutDefaults(JsonNode templates) {
        ArrayNode plain = JsonNodeFactory.instance.arrayNode();
        for (JsonNode template : templates) {
            ObjectNode copy = plain.addObject();
            copy.set("metadata", template.path("metadata"));
            ObjectNode spec = copy.putObject("spec");
            template.path("spec").forEachEntry(spec::set);
            if (spec.path("volumeMode").asText().equals("Filesystem")) {
                spec.remove("volumeMode");
            }
        }
        return plain;
    }
}
