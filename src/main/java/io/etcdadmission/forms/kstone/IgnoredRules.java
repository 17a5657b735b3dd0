package io.etcdadmission.forms.kstone;

import static io.etcdadmission.policy.Check.onFields;
import static io.etcdadmission.policy.Scope.CHANGE;
import static io.etcdadmission.policy.Scope.STATE;
import static io.etcdadmission.policy.Severity.ADVISORY;
import static io.etcdadmission.text.UserText.quoted;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Fields;
import io.etcdadmission.forms.shared.MemberPods;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Write;
import io.etcdadmission.text.UserText;
import java.util.List;
import java.util.function.Consumer;

/** Rules on what the operator accepts, but never passes on to a pod. */
final class IgnoredRules {
    static final List<Rule> ALL = List.of(
            new Rule("template-ignored", ADVISORY, STATE, onFields(IgnoredRules::templateIgnored, Fields.TEMPLATE)),
            new Rule(
                    "change-ignored",
                    ADVISORY,
                    CHANGE,
                    onFields(
                            IgnoredRules::changeIgnored,
                            Fields.SPEC,
                            KstoneFields.INIT_IMAGE,
                            KstoneFields.CLUSTER_DOMAIN)),
            new Rule(
                    "affinity-ineffective",
                    ADVISORY,
                    STATE,
                    onFields(IgnoredRules::affinityIneffective, KstoneFields.AFFINITY, KstoneFields.SIZE)));

    private static final String RECREATE = "if you need the change, create a new cluster and move the data there";

    private IgnoredRules() {}

    private static void templateIgnored(Write write, Consumer<Fault> report) {
        ClusterDocument object = write.object();
        if (!Spec.of(object).template().topologySpreadConstraints().isEmpty()) {
            report.accept(new Fault(
                    KstoneFields.SPREAD,
                    "these constraints never reach a pod, and they make the operator rewrite its TApp endlessly",
                    RestartRules.isEphemeral(write.stored()) && StoredAdvice.isOfStored(write)
                            ? "remove them"
                            : "remove them, and spread the members with podAntiAffinity",
                    List.of(object.written(KstoneFields.SPREAD))));
        }
        for (FieldPath field : DroppedFields.in(object)) {
            boolean isFixed = field.isWithin(KstoneFields.CLAIM) && StoredAdvice.isOfStored(write);
            report.accept(new Fault(
                    field,
                    "the operator or its TApp controller is too old for this field, and drops it",
                    isFixed ? "do not rely on it" : "remove it",
                    List.of(object.written(field))));
        }
    }

    private static void changeIgnored(Write write, Consumer<Fault> report) {
        Template before = Spec.of(write.stored()).template();
        Template after = Spec.of(write.object()).template();
        String ignored =
                "the operator applies this field only when it creates the cluster, so not even a new pod gets the change";
        if (!before.labels().equals(after.labels())) {
            report.accept(new Fault(KstoneFields.POD_LABELS, ignored, RECREATE));
        }
        if (!before.annotations().equals(after.annotations())) {
            report.accept(new Fault(KstoneFields.POD_ANNOTATIONS, ignored, RECREATE));
        }
        if (!write.stored()
                .written(KstoneFields.INIT_IMAGE)
                .equals(write.object().written(KstoneFields.INIT_IMAGE))) {
            report.accept(new Fault(KstoneFields.INIT_IMAGE, ignored, RECREATE));
        }
        if (!KstoneCluster.domainOf(write.stored()).equals(KstoneCluster.domainOf(write.object()))
                && !NameRules.movesDomain(write)) {
            report.accept(new Fault(
                    KstoneFields.CLUSTER_DOMAIN,
                    "every pod's init container keeps " + quoted(KstoneCluster.domainOf(write.stored()))
                            + ", and so do the members' peer URLs, so a later shrink would delete pods without removing their members",
                    RECREATE));
        }
        LearnerRules.namedTooLate(write).ifPresent(report);
    }

    private static void affinityIneffective(Write write, Consumer<Fault> report) {
        FieldPath field = KstoneFields.AFFINITY.field("podAntiAffinity");
        List<JsonNode> terms = MemberPods.termsOf(write.object().decoded(field));
        if (terms.isEmpty() || Spec.of(write.object()).size() < 2) {
            return;
        }
        String name = write.object().text(Fields.NAME);
        // Pods keep the labels that the cluster was created with.
        if (terms.stream().noneMatch(KstoneForm.pods(write.stored(), name)::maySelect)) {
            report.accept(new Fault(
                    field,
                    "no term selects this cluster's own pods, so they may all share a node",
                    "add a term that selects the label " + KstoneForm.CLUSTER_NAME + "=" + UserText.plain(name),
                    List.of(write.object().written(field))));
        }
    }
}
