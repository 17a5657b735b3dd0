package io.etcdadmission.policy.rules;

import static io.etcdadmission.cluster.Fields.CLAIM;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.cluster.ClaimChange;
import io.etcdadmission.cluster.FieldPath;
import io.etcdadmission.cluster.Fields;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Scope;
import io.etcdadmission.policy.Severity;
import io.etcdadmission.policy.Write;
import io.etcdadmission.policy.kubernetes.Claims;
import io.etcdadmission.text.UserText;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaimSpec;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

final class StorageRules {
    static final Rule STORAGE_IMMUTABLE = new Rule(
            "storage-immutable",
            Severity.CORE,
            Scope.CHANGE,
            "Any change to the volume claim, [compared by value](#how-claims-are-compared).",
            (write, report) -> ClaimChange.between(write.stored(), write.object())
                    .map(StorageRules::explain)
                    .ifPresent(report));

    static final Rule STORAGE_MISSING = new Rule(
            "storage-missing",
            Severity.ADVISORY,
            Scope.CREATION,
            "No volume claim. A member's data dies with its pod, and a claim cannot be added later.",
            StorageRules::storageMissing);

    static final Rule STORAGE_INVALID = new Rule(
            "storage-invalid",
            Severity.HARMFUL,
            Scope.STATE,
            "A claim that [Kubernetes would refuse](predictions.md#kubernetes), a `Block` volume, or one that is only"
                    + " `ReadOnlyMany`.",
            StorageRules::storageInvalid);

    static final Rule STORAGE_SHARED = new Rule(
            "storage-shared",
            Severity.HARMFUL,
            Scope.STATE,
            "A `volumeName` with a size above 1. Every member's claim would ask for that one volume.",
            StorageRules::storageShared);

    private StorageRules() {}

    private static void storageMissing(Write write, Consumer<Fault> report) {
        if (!write.object().spec().hasClaim()) {
            report.accept(new Fault(
                    CLAIM,
                    "without a claim, a member's data dies with its pod",
                    () -> WhatIf.advise(
                            write.operation() == Write.Operation.AUDIT
                                    ? StoredAdvice.inNewCluster("a claim cannot be added later", "add one")
                                    : "add one now, as it cannot be added later",
                            write.object(),
                            CLAIM,
                            Map.of()),
                    List.of()));
        }
    }

    private static void storageInvalid(Write write, Consumer<Fault> report) {
        PersistentVolumeClaimSpec claim = write.object().spec().template().persistentVolumeClaimSpec();
        if (claim == null) {
            return;
        }
        Claims.check(claim, report);
        if ("Block".equals(claim.getVolumeMode())) {
            report.accept(
                    new Fault(Fields.VOLUME_MODE, "a Block volume cannot be mounted as a folder", "use Filesystem"));
        }
        if (new HashSet<>(claim.getAccessModes()).equals(Set.of("ReadOnlyMany"))) {
            report.accept(
                    new Fault(Fields.ACCESS_MODES, "etcd cannot write to a read-only volume", "use ReadWriteOnce"));
        }
    }

    private static void storageShared(Write write, Consumer<Fault> report) {
        FieldPath field = CLAIM.field("volumeName");
        String volume = write.object().text(field);
        int size = write.object().spec().size();
        if (!volume.isEmpty() && size > 1) {
            report.accept(new Fault(
                    field,
                    "all " + size + " members would claim the one volume " + UserText.quoted(volume),
                    "choose the volumes by storageClassName or selector instead",
                    List.of(volume, size)));
        }
    }

    private static Fault explain(ClaimChange change) {
        if (change.field().equals(CLAIM)) {
            boolean added = ClaimChange.isAbsent(change.before());
            return new Fault(
                    CLAIM,
                    "a claim cannot be " + (added ? "added" : "removed") + " after creation",
                    (added ? "remove it" : "put it back") + ", or create a new cluster and move the data there");
        }
        String within = change.field().toString().substring(CLAIM.toString().length() + 1);
        boolean resizes = within.equals("resources.requests[storage]");
        return new Fault(
                CLAIM,
                UserText.plain(within) + " changes from " + show(change.before()) + " to " + show(change.after())
                        + ", but the claim is fixed at creation",
                resizes
                        ? "keep the stored value, and grow the volumes by editing each member's PersistentVolumeClaim"
                        : "keep the stored value, or create a new cluster and move the data there");
    }

    private static String show(JsonNode value) {
        if (ClaimChange.isAbsent(value)) {
            return "absent";
        }
        return value.isContainerNode() ? UserText.plain(value.toString()) : UserText.describe(value);
    }
}
