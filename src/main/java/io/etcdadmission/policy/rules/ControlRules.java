package io.etcdadmission.policy.rules;

import static io.etcdadmission.cluster.Fields.PAUSED;
import static io.etcdadmission.cluster.Fields.PROTECTED;
import static io.etcdadmission.cluster.Fields.PROVIDER;
import static io.etcdadmission.text.UserText.quoted;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.cluster.ClusterDocument;
import io.etcdadmission.cluster.Defaults;
import io.etcdadmission.cluster.FieldPath;
import io.etcdadmission.cluster.Fields;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Scope;
import io.etcdadmission.policy.Severity;
import io.etcdadmission.policy.Write;
import java.util.List;
import java.util.function.Consumer;

/** Rules about whether the operator acts on an object at all. */
final class ControlRules {
    static final Rule CONTROL_PAUSED = new Rule(
            "control-paused",
            Severity.ADVISORY,
            Scope.STATE,
            "A `control-paused` label that is neither `true` nor `false`, or a spec that changes while paused. Nothing"
                    + " happens.",
            ControlRules::controlPaused);

    static final Rule PROVIDER_UNKNOWN = new Rule(
            "provider-unknown",
            Severity.ADVISORY,
            Scope.STATE,
            "A provider other than `TApp`. The operator ignores it.",
            ControlRules::providerUnknown);

    static final Rule DELETE_PROTECTED = new Rule(
            "delete-protected",
            Severity.HARMFUL,
            Scope.DELETION,
            "Deleting an object [labelled `" + PROTECTED.leaf() + "=true`](policy.md#delete-protection). Its volumes"
                    + " would go with it.",
            ControlRules::deleteProtected);

    static final Rule PROTECTED_LABEL = new Rule(
            "protected-label",
            Severity.ADVISORY,
            Scope.STATE,
            "A `protected` label that is neither `true` nor `false`, or that is written as an annotation or on the pods. It protects nothing.",
            ControlRules::protectedLabel);

    private ControlRules() {}

    private static void protectedLabel(Write write, Consumer<Fault> report) {
        ClusterDocument object = write.object();
        String label = object.text(PROTECTED);
        if (!object.written(PROTECTED).isMissingNode() && !label.equals("true") && !label.equals("false")) {
            report.accept(new Fault(
                    PROTECTED,
                    quoted(label) + " does not protect the cluster from deletion",
                    "write true or false",
                    List.of(label)));
        }
        for (FieldPath map : List.of(Fields.ANNOTATIONS, Fields.POD_LABELS)) {
            FieldPath misplaced = map.key(PROTECTED.leaf());
            if (!label.equals("true") && !object.written(misplaced).isMissingNode()) {
                report.accept(new Fault(
                        misplaced,
                        "here this does not protect the cluster from deletion",
                        "move it under " + Fields.LABELS));
            }
        }
    }

    private static void controlPaused(Write write, Consumer<Fault> report) {
        String label = write.object().text(PAUSED);
        JsonNode spec = write.object().written(Fields.SPEC);
        if (label.equals("true")) {
            if (!spec.equals(write.stored().written(Fields.SPEC))) {
                report.accept(new Fault(
                        PAUSED,
                        "the cluster is paused, so the operator will not act on this change",
                        "remove the label when it should",
                        List.of(spec)));
            }
        } else if (!label.equals("false") && !write.object().written(PAUSED).isMissingNode()) {
            report.accept(new Fault(
                    PAUSED, quoted(label) + " does not pause the operator", "write true or false", List.of(label)));
        }
    }

    private static void providerUnknown(Write write, Consumer<Fault> report) {
        String provider = write.object().spec().provider();
        if (!provider.isEmpty() && !provider.equals(Defaults.PROVIDER)) {
            report.accept(new Fault(
                    PROVIDER,
                    quoted(provider) + " is ignored, as the operator has one provider",
                    "write " + Defaults.PROVIDER,
                    List.of(provider)));
        }
    }

    // It reads no model, so it also holds for an object that is too large to judge.
    private static void deleteProtected(Write write, Consumer<Fault> report) {
        if (write.stored().text(PROTECTED).equals("true")) {
            report.accept(new Fault(
                    PROTECTED,
                    "the cluster is protected, as deleting it deletes its volumes",
                    "if that is what you want, first remove this label"));
        }
    }
}
