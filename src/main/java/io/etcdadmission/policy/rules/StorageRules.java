package io.etcdadmission.policy.rules;

import static io.etcdadmission.cluster.Fields.CLAIM;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.cluster.ClaimChange;
import io.etcdadmission.cluster.UserText;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Scope;
import io.etcdadmission.policy.Severity;

final class StorageRules {
    static final Rule STORAGE_IMMUTABLE = new Rule(
            "storage-immutable",
            Severity.CORE,
            Scope.CHANGE,
            "Any change to the volume claim, [compared by value](#how-claims-are-compared).",
            (write, report) -> ClaimChange.between(write.stored(), write.object())
                    .map(StorageRules::explain)
                    .ifPresent(report));

    private StorageRules() {}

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
