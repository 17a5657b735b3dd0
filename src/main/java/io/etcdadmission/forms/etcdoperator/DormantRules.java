package io.etcdadmission.forms.etcdoperator;

import static io.etcdadmission.document.Fields.STATUS;
import static io.etcdadmission.forms.etcdoperator.OperatorCluster.SIZE;
import static io.etcdadmission.forms.etcdoperator.OperatorCluster.VERSION;
import static io.etcdadmission.policy.Check.onFields;
import static io.etcdadmission.policy.Scope.CHANGE;
import static io.etcdadmission.policy.Scope.STATE;
import static io.etcdadmission.policy.Severity.ADVISORY;
import static io.etcdadmission.policy.Severity.HARMFUL;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Fields;
import io.etcdadmission.etcd.Origin;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.PlannedWrite;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Write;
import io.etcdadmission.policy.rules.etcd.StartFailures;
import io.etcdadmission.text.UserText;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Rules on changes that wait for a resize. The operator rewrites its StatefulSet only when it adds or removes a member.
 */
final class DormantRules {
    static final List<Rule> ALL = List.of(
            new Rule("change-dormant", ADVISORY, STATE, onFields(DormantRules::changeDormant, Fields.SPEC)),
            new Rule("resize-unsafe", HARMFUL, CHANGE, onFields(DormantRules::resizeUnsafe, Fields.SPEC)));

    private DormantRules() {}

    private static void changeDormant(Write write, Consumer<Fault> report) {
        PlannedWrite planned = write.planned();
        if (write.operation() == Write.Operation.AUDIT) {
            waitingVersion(planned).ifPresent(report);
            return;
        }
        List<Origin> changed =
                planned.plan().rollout().changesSince(planned.stored().rollout());
        if (changed.isEmpty()) {
            return;
        }
        boolean mayBeDown = !planned.hasRun() && StartFailures.hasAny(planned.resend());
        for (Origin field : changed) {
            // The value is an input, so that the change is never taken for one that is already stored.
            List<Object> inputs = List.of(write.object().written(FieldPath.of(field)));
            if (mayBeDown) {
                report.accept(new Fault(
                        field,
                        "the stored settings stop etcd, and the operator applies no change while a member is down",
                        "make the same change in the StatefulSet " + nameOf(write) + ", and delete its stopped pods",
                        inputs));
            } else if (!planned.resizes() && !isResizing(write)) {
                report.accept(new Fault(
                        field,
                        "the operator applies this change only at the next resize, which then restarts every member",
                        advice(write),
                        inputs));
            }
        }
    }

    private static String advice(Write write) {
        return write.planned().stored().volume().isAbsent()
                ? "keep the stored value, as the members have no volume and would lose their data then"
                : "to apply it now, make the same change in the StatefulSet " + nameOf(write);
    }

    private static String nameOf(Write write) {
        return UserText.plain(write.object().text(Fields.NAME));
    }

    private static boolean isResizing(Write write) {
        JsonNode replicas = write.stored().decoded(STATUS).path("currentReplicas");
        return replicas.isNumber()
                && replicas.asInt() != write.planned().plan().members().count();
    }

    private static Optional<Fault> waitingVersion(PlannedWrite audit) {
        return audit.plan()
                .image()
                .release()
                .filter(wanted -> !wanted.isPreRelease())
                .flatMap(wanted -> audit.runningRelease()
                        .filter(running -> !running.equals(wanted))
                        .map(running -> new Fault(
                                VERSION,
                                "the members run " + running + ", and the operator gives them " + wanted
                                        + " only at the next resize",
                                "write " + audit.plan().image().versionOf(running)
                                        + ", unless you want that change then")));
    }

    /** Applies only to a cluster that has been seen running, whose stored faults cannot have reached the pods yet. */
    private static void resizeUnsafe(Write write, Consumer<Fault> report) {
        PlannedWrite planned = write.planned();
        if (planned.resizes() && planned.hasRun() && StartFailures.hasAny(planned.resend())) {
            StartFailures.in(planned).stream()
                    .findFirst()
                    .ifPresent(fault -> report.accept(new Fault(
                            SIZE,
                            "a resize gives the pods the stored settings, and " + fault.field() + " would stop etcd",
                            "correct that field in the same change")));
        }
    }
}
