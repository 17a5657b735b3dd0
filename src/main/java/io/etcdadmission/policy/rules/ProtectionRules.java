package io.etcdadmission.policy.rules;

import static io.etcdadmission.document.Fields.PROTECTED;
import static io.etcdadmission.policy.Check.onFields;
import static io.etcdadmission.policy.Scope.DELETION;
import static io.etcdadmission.policy.Scope.REMOVAL;
import static io.etcdadmission.policy.Scope.STATE;
import static io.etcdadmission.policy.Severity.ADVISORY;
import static io.etcdadmission.policy.Severity.HARMFUL;
import static io.etcdadmission.text.UserText.quoted;

import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Fields;
import io.etcdadmission.policy.Check;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Write;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Rules on deleting a cluster, and on the label that protects it from that. */
public final class ProtectionRules {
    static final Rule DELETE_PROTECTED =
            new Rule("delete-protected", HARMFUL, DELETION, onFields(ProtectionRules::deleteProtected));

    static final Rule CLUSTER_REMOVED =
            new Rule("cluster-removed", ADVISORY, REMOVAL, onFields(ProtectionRules::clusterRemoved));

    static final Rule PROTECTED_LABEL = new Rule("protected-label", ADVISORY, STATE, checkOfLabel(Fields.ANNOTATIONS));

    private ProtectionRules() {}

    // This check reads no model, so it also protects an object that is too large to judge.
    private static void deleteProtected(Write write, Consumer<Fault> report) {
        if (write.stored().text(PROTECTED).equals("true")) {
            report.accept(new Fault(
                    PROTECTED,
                    "this label protects the cluster from deletion",
                    "if you do mean to delete it, first remove this label"));
        }
    }

    private static void clusterRemoved(Write write, Consumer<Fault> report) {
        report.accept(new Fault(
                Fields.NAME,
                "this cluster is no longer in the manifests, so a tool that prunes will delete it, and its volumes may go with it",
                "take a snapshot first, or put the manifest back under the same name and namespace"));
    }

    /** The rule for a form whose documents also hold labels for pods, where the label may be put by mistake. */
    public static Rule withPodLabels(FieldPath podLabels) {
        return PROTECTED_LABEL.withCheck(checkOfLabel(Fields.ANNOTATIONS, podLabels));
    }

    private static Check checkOfLabel(FieldPath... wrongMaps) {
        FieldPath[] wrongPlaces =
                Stream.of(wrongMaps).map(map -> map.key(PROTECTED.leaf())).toArray(FieldPath[]::new);
        return onFields((write, report) -> protectedLabel(write, wrongPlaces, report), PROTECTED)
                .alsoReading(wrongPlaces);
    }

    private static void protectedLabel(Write write, FieldPath[] wrongPlaces, Consumer<Fault> report) {
        ClusterDocument object = write.object();
        String label = object.text(PROTECTED);
        if (!object.written(PROTECTED).isMissingNode() && !label.equals("true") && !label.equals("false")) {
            report.accept(new Fault(
                    PROTECTED,
                    quoted(label) + " does not protect the cluster from deletion",
                    "write true or false",
                    List.of(label)));
        }
        for (FieldPath misplaced : wrongPlaces) {
            if (!label.equals("true") && !object.written(misplaced).isMissingNode()) {
                report.accept(new Fault(
                        misplaced,
                        "in this place the label does not protect the cluster from deletion",
                        "move it under " + Fields.LABELS));
            }
        }
    }
}
