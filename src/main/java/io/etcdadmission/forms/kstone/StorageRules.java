package io.etcdadmission.forms.kstone;

import static io.etcdadmission.forms.kstone.KstoneFields.CLAIM;
import static io.etcdadmission.policy.Check.onFields;
import static io.etcdadmission.policy.Scope.STATE;
import static io.etcdadmission.policy.Severity.HARMFUL;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Write;
import io.etcdadmission.policy.kubernetes.Claims;
import io.etcdadmission.policy.rules.PerFormRules;
import io.etcdadmission.text.UserText;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaimSpec;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

final class StorageRules {
    static final List<Rule> ALL = List.of(
            PerFormRules.STORAGE_IMMUTABLE.withCheck(onFields(StorageRules::storageImmutable, CLAIM)),
            PerFormRules.STORAGE_INVALID.withCheck(onFields(StorageRules::storageInvalid, CLAIM)),
            new Rule(
                    "storage-shared", HARMFUL, STATE, onFields(StorageRules::storageShared, CLAIM, KstoneFields.SIZE)));

    static final FieldPath VOLUME_NAME = CLAIM.field("volumeName");

    private StorageRules() {}

    private static void storageImmutable(Write write, Consumer<Fault> report) {
        ClaimChange.between(write.stored(), write.object())
                .map(StorageRules::explain)
                .ifPresent(report);
    }

    private static void storageInvalid(Write write, Consumer<Fault> report) {
        PersistentVolumeClaimSpec claim = Spec.of(write.object()).template().persistentVolumeClaimSpec();
        if (claim == null) {
            return;
        }
        Claims.check(CLAIM, claim, report);
        if ("Block".equals(claim.getVolumeMode())) {
            report.accept(new Fault(
                    KstoneFields.VOLUME_MODE, "a Block volume cannot be mounted as a folder", "use Filesystem"));
        }
        if (new HashSet<>(claim.getAccessModes()).equals(Set.of("ReadOnlyMany"))) {
            report.accept(new Fault(
                    KstoneFields.ACCESS_MODES, "etcd cannot write to a read-only volume", "use ReadWriteOnce"));
        }
    }

    private static void storageShared(Write write, Consumer<Fault> report) {
        String volume = write.object().text(VOLUME_NAME);
        int size = Spec.of(write.object()).size();
        if (!volume.isEmpty() && size > 1) {
            report.accept(new Fault(
                    VOLUME_NAME,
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
