package io.etcdadmission.forms.kstone;

import static io.etcdadmission.policy.Check.onFields;
import static io.etcdadmission.policy.Scope.CHANGE;
import static io.etcdadmission.policy.Severity.ADVISORY;

import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Fields;
import io.etcdadmission.forms.kstone.EtcdCluster.Member;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Write;
import io.etcdadmission.policy.rules.etcd.DurabilityRules;
import io.etcdadmission.policy.rules.etcd.FileRules;
import io.etcdadmission.policy.rules.etcd.OverrideRules;
import io.etcdadmission.policy.rules.etcd.ServingRules;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Rules about what happens to the pods when the template changes. */
final class RestartRules {

    static final List<Rule> ALL = List.of(new Rule(
            "rollout-stuck",
            ADVISORY,
            CHANGE,
            onFields(RestartRules::rolloutStuck, Fields.SPEC, KstoneFields.CLUSTER_DOMAIN)));

    private RestartRules() {}

    /** Whether the cluster's data would be lost with its pods. */
    static boolean isEphemeral(ClusterDocument stored) {
        return !Spec.of(stored).hasClaim() && stored.isReadable(KstoneFields.CLAIM);
    }

    static void ephemeralRestart(Write write, Consumer<Fault> report) {
        List<FieldPath> changed =
                isEphemeral(write.stored()) ? PodChange.between(write.stored(), write.object()) : List.of();
        if (changed.isEmpty()) {
            return;
        }
        PodFailures failures = PodFailures.ofStored(write);
        if (!failures.isEtcdCertainlyDown()) {
            changed.stream()
                    .filter(field -> !failures.isWithdrawn(field, write.object()))
                    .forEach(field -> report.accept(DurabilityRules.restartLosesData(field, "keep the stored value")));
        }
    }

    private static void rolloutStuck(Write write, Consumer<Fault> report) {
        if (write.stored().written(Fields.SPEC).equals(write.object().written(Fields.SPEC))) {
            return;
        }
        List<FieldPath> changed = PodChange.between(write.stored(), write.object()).stream()
                .filter(PodChange::reachesRunningPods)
                .toList();
        if (!changed.isEmpty()) {
            stuckAtAPod(write, changed).ifPresent(report);
        }
        if (lacksQuorum(write)
                || ServingRules.FLAG_CANNOT_SERVE.objectsTo(
                        write.with(write.stored(), write.stored()), field -> true)) {
            report.accept(new Fault(
                    changed.isEmpty() ? Fields.SPEC : changed.get(0),
                    "the stored cluster cannot take a write, and the operator hangs on such a cluster",
                    lacksQuorum(write)
                            ? "get the new member's pod to run, as a lower size cannot bring the quorum back, and then restart the operator"
                            : "restart the operator after this change"));
        }
    }

    private static Optional<Fault> stuckAtAPod(Write write, List<FieldPath> changed) {
        PodFailures failures = PodFailures.ofStored(write);
        FieldPath repaired = changed.stream()
                .filter(field -> failures.fields().stream().anyMatch(fault -> fault.isWithin(field))
                        || mendsUnreadyPod(field, failures.write(), write))
                .findFirst()
                .orElse(null);
        Optional<String> shrink = wayOutOfGrowth(write);
        if (repaired == null) {
            return shrink.filter(step -> write.hasRun())
                    .map(step -> new Fault(
                            changed.get(0),
                            "the cluster is still growing, and until then the operator applies no change of the template",
                            "if a new pod cannot start, " + step + " until the change has arrived"));
        }
        String stopped = "a pod that the old settings have stopped is not replaced automatically";
        if (isEphemeral(write.stored()) && !failures.isEtcdCertainlyDown()) {
            return Optional.of(new Fault(
                    repaired,
                    stopped + ", and without a claim its member cannot rejoin",
                    "take a snapshot from a member that still runs, and restore it into a new cluster with a claim"));
        }
        // A manifest has no status, and its cluster may well be running.
        String condition = write.hasRun() ? "as the cluster is still growing" : "if no member has ever started";
        return Optional.of(new Fault(
                repaired,
                stopped,
                shrink.map(step -> condition + ", " + step + " until the pod runs, and ")
                                .orElse("") + "delete that pod by hand after this change"));
    }

    /** Whether the change fixes a fault that may not stop etcd, but can keep its pod from becoming ready. */
    private static boolean mendsUnreadyPod(FieldPath list, Write before, Write after) {
        Predicate<FieldPath> inList = field -> field.isWithin(list);
        return Stream.of(FileRules.FLAG_FILE, OverrideRules.FLAG_LISTENER, OverrideRules.FLAG_RESERVED)
                .anyMatch(rule -> rule.objectsTo(before, inList) && !rule.objectsTo(after, inList));
    }

    /** The operator changes no template while the size is above the number of pods and one of them is not ready. */
    private static Optional<String> wayOutOfGrowth(Write write) {
        long started = Math.max(
                1,
                KstoneCluster.of(write.stored()).members().stream()
                        .filter(member -> !member.name().isEmpty())
                        .count());
        Spec spec = Spec.of(write.object());
        return started < Math.min(Spec.of(write.stored()).size(), spec.size()) && !lacksQuorum(write)
                ? Optional.of("set size to " + started + (spec.learners().isEmpty() ? "" : " with no learner"))
                : Optional.empty();
    }

    private static boolean lacksQuorum(Write write) {
        List<Member> voters = KstoneCluster.of(write.stored()).members().stream()
                .filter(Member::votes)
                .toList();
        long unstarted =
                voters.stream().filter(member -> member.name().isEmpty()).count();
        return unstarted > 0 && 2 * unstarted >= voters.size();
    }
}
