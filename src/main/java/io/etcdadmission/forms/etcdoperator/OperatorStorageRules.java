package io.etcdadmission.forms.etcdoperator;

import static io.etcdadmission.forms.etcdoperator.OperatorCluster.ACCESS_MODE;
import static io.etcdadmission.forms.etcdoperator.OperatorCluster.SHARED;
import static io.etcdadmission.forms.etcdoperator.OperatorCluster.SHARED_CLAIM;
import static io.etcdadmission.forms.etcdoperator.OperatorCluster.SIZE;
import static io.etcdadmission.forms.etcdoperator.OperatorCluster.STORAGE;
import static io.etcdadmission.forms.etcdoperator.OperatorCluster.STORAGE_CLASS;
import static io.etcdadmission.forms.etcdoperator.OperatorCluster.VOLUME_LIMIT;
import static io.etcdadmission.forms.etcdoperator.OperatorCluster.VOLUME_SIZE;
import static io.etcdadmission.text.UserText.quoted;

import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.etcd.plan.Amount;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.PlannedWrite;
import io.etcdadmission.policy.Write;
import io.etcdadmission.policy.kubernetes.Syntax;
import io.etcdadmission.policy.rules.etcd.WhatIf;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Checks on {@code storageSpec}, which the operator turns into the volume claim template of a StatefulSet. */
final class OperatorStorageRules {
    private static final String PER_MEMBER = "ReadWriteOnce";
    private static final long LEAST_SIZE = 1 << 20;

    private OperatorStorageRules() {}

    /** Adds to the advice the options that would be denied once there is a volume. */
    static String adviceOnMissing(Write write, Fault fault) {
        return WhatIf.advise(
                fault.fix().get(),
                write.planned().plan(),
                EtcdOperatorForm.FORM.plan(write.object().with(STORAGE, Map.of())));
    }

    static void storageInvalid(Write write, Consumer<Fault> report) {
        findInvalid(write.object(), report);
    }

    private static void findInvalid(ClusterDocument object, Consumer<Fault> report) {
        if (object.decoded(STORAGE).isMissingNode()) {
            return;
        }
        String size = object.decoded(VOLUME_SIZE).asText();
        if (object.amount(VOLUME_SIZE)
                .filter(amount -> amount.bytes() >= LEAST_SIZE)
                .isEmpty()) {
            report.accept(new Fault(
                    VOLUME_SIZE,
                    size.isEmpty()
                            ? "is required"
                            : quoted(size) + " is below 1Mi, so the operator creates no StatefulSet",
                    "request a size, such as 20Gi",
                    List.of(size)));
        }
        String mode = object.text(ACCESS_MODE);
        if (mode.equals(SHARED)) {
            Syntax.DNS_SUBDOMAIN.require(
                    SHARED_CLAIM,
                    object.text(SHARED_CLAIM),
                    fault -> report.accept(
                            object.text(SHARED_CLAIM).isEmpty()
                                    ? new Fault(
                                            SHARED_CLAIM,
                                            "is required with " + SHARED,
                                            "name the claim that all members are to share")
                                    : fault));
        } else if (!mode.isEmpty() && !mode.equals(PER_MEMBER)) {
            report.accept(new Fault(
                    ACCESS_MODE,
                    "the operator does not support " + quoted(mode),
                    "write " + PER_MEMBER,
                    List.of(mode)));
        } else if (!object.text(STORAGE_CLASS).isEmpty()) {
            Syntax.DNS_SUBDOMAIN.require(STORAGE_CLASS, object.text(STORAGE_CLASS), report);
        }
    }

    static void storageImmutable(Write write, Consumer<Fault> report) {
        ClusterDocument stored = write.stored();
        ClusterDocument object = write.object();
        List<Fault> mistakes = new ArrayList<>();
        findInvalid(stored, mistakes::add);
        // No member has used an invalid storageSpec, so it may be corrected.
        if (!mistakes.isEmpty()
                || !isReadable(stored)
                || !isReadable(object)
                || volumeOf(stored).equals(volumeOf(object))) {
            return;
        }
        boolean hasTemplate = Stream.of(stored, object)
                .anyMatch(side -> side.decoded(STORAGE).isObject() && !EtcdOperatorForm.sharesAClaim(side));
        boolean grows = stored.amount(VOLUME_SIZE)
                .flatMap(before -> object.amount(VOLUME_SIZE).filter(after -> after.bytes() > before.bytes()))
                .isPresent();
        report.accept(new Fault(
                STORAGE,
                hasTemplate
                        ? "Kubernetes refuses to change the volume claims of a StatefulSet, so this change would never arrive, and every later resize would fail"
                        : "the members would restart on another volume at the next resize, and would not find their data",
                grows && hasTemplate
                        ? "keep the stored value, and grow the volumes by editing each member's PersistentVolumeClaim"
                        : "keep the stored value, or create a new cluster and move the data there"));
    }

    private static boolean isReadable(ClusterDocument document) {
        return Stream.of(ACCESS_MODE, STORAGE_CLASS, SHARED_CLAIM, VOLUME_SIZE, VOLUME_LIMIT)
                .allMatch(document::isReadable);
    }

    /** Equal for two specs that give the StatefulSet the same volumes. */
    private static List<Object> volumeOf(ClusterDocument document) {
        if (document.decoded(STORAGE).isMissingNode()) {
            return List.of();
        }
        if (EtcdOperatorForm.sharesAClaim(document)) {
            return List.of(document.text(SHARED_CLAIM));
        }
        long size = document.amount(VOLUME_SIZE).map(Amount::bytes).orElse(0L);
        return List.of(
                document.text(STORAGE_CLASS),
                size,
                document.amount(VOLUME_LIMIT).map(Amount::bytes).orElse(size));
    }

    static void scaleDown(Write write, Consumer<Fault> report) {
        PlannedWrite planned = write.planned();
        int before = planned.stored().members().count();
        int after = planned.plan().members().count();
        if (after < 1 || after >= before) {
            return;
        }
        boolean leavesData = planned.stored().volume().isPresent();
        report.accept(new Fault(
                SIZE,
                "going from " + before + " to " + after + " removes the last "
                        + (before - after == 1 ? "member" : (before - after) + " members")
                        + (leavesData
                                ? " but keeps the data, on which a later member of the same name cannot start"
                                : ""),
                "take a snapshot first"
                        + (leavesData ? ", and delete that data before you grow the cluster again" : "")));
    }
}
