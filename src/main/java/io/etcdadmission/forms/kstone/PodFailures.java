package io.etcdadmission.forms.kstone;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.policy.Check;
import io.etcdadmission.policy.Write;
import io.etcdadmission.policy.rules.etcd.StartFailures;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The faults of a stored spec that keep a member's pod or its etcd from starting.
 *
 * @param write the stored object, sent again unchanged
 */
record PodFailures(Write write, Set<FieldPath> fields) {
    private static final List<Check.Finder<Write>> STOP_A_POD = List.of(
            NameRules::nameFormat,
            NameRules::domainFormat,
            ServiceRules::portRange,
            ServiceRules::loadBalancerProvider,
            VersionRules::versionUnsupported,
            VersionRules::initImageEmpty,
            SecretRules::secretName,
            PodRules::templateInvalid,
            PodRules::resourcesInvalid,
            (write, report) -> StartFailures.in(write.planned()).forEach(report));

    static PodFailures ofStored(Write write) {
        Write resend = write.with(write.stored(), write.stored());
        boolean hasRun = hasRun(resend);
        Set<FieldPath> fields = new HashSet<>();
        if (!hasRun) {
            resend.object().findTypeFaults(fault -> fields.add(fault.field()));
        }
        for (Check.Finder<Write> check : STOP_A_POD) {
            check.findFaults(resend, fault -> {
                if (reachesAPod(fault.field(), hasRun) && resend.object().isReadable(fault.field())) {
                    fields.add(fault.field());
                }
            });
        }
        return new PodFailures(resend, fields);
    }

    /** Whether no member can be running, so that no data depends on the pods. In any doubt it is false. */
    boolean isEtcdCertainlyDown() {
        ClusterDocument stored = write.stored();
        // A fault does not reach the pods of a paused cluster, and in a larger one the rollout stops at the first pod.
        boolean hasReachedEveryPod = !stored.text(KstoneFields.PAUSED).equals("true")
                && (!hasRun(write)
                        || (Spec.of(stored).size() == 1
                                && KstoneCluster.of(stored).members().size() <= 1));
        return !fields.isEmpty() && hasReachedEveryPod;
    }

    /**
     * Whether the change only removes the list's entries that stop a pod. That restores the settings that the other
     * pods still run with.
     */
    boolean isWithdrawn(FieldPath list, ClusterDocument object) {
        JsonNode before = write.stored().written(list);
        List<JsonNode> sound = IntStream.range(0, before.size())
                .filter(i -> !fields.contains(list.index(i)))
                .mapToObj(before::path)
                .toList();
        return sound.size() < before.size()
                && sound.equals(object.written(list).valueStream().toList());
    }

    private static boolean hasRun(Write write) {
        return write.hasRun() || write.stored().text(KstoneFields.PHASE).equals("Running");
    }

    private static boolean reachesAPod(FieldPath field, boolean hasRun) {
        boolean mayBeDropped =
                Stream.of(KstoneFields.AFFINITY, KstoneFields.SPREAD).anyMatch(field::isWithin);
        // A field that the operator copies only at creation cannot have stopped a cluster that once ran.
        return (hasRun || mayBeDropped)
                ? PodChange.reachesRunningPods(field)
                : !field.isWithin(KstoneFields.CREDENTIAL_SECRET);
    }
}
