package io.etcdadmission.policy;

import io.etcdadmission.cluster.ClusterDocument;
import io.etcdadmission.cluster.Reference;
import io.etcdadmission.etcd.Release;
import io.etcdadmission.etcd.plan.Plan;
import io.etcdadmission.forms.Form;
import io.etcdadmission.forms.kstone.KstoneForm;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What is being judged. A create has no stored object and a delete no new one; there the one object stands for both,
 * which reads as "nothing changes" and spares every rule a null check.
 *
 * @param groups the requester's, as the API server vouches for them; empty offline, where there is no requester
 * @param missing what an audit looked up and did not find
 * @param form the form of both objects, which is kstone's unless {@link #in} says otherwise
 */
public record Write(
        Operation operation,
        ClusterDocument object,
        ClusterDocument stored,
        Optional<List<String>> groups,
        Set<Reference> missing,
        Form form) {

    public Write(
            Operation operation,
            ClusterDocument object,
            ClusterDocument stored,
            Optional<List<String>> groups,
            Set<Reference> missing) {
        this(operation, object, stored, groups, missing, KstoneForm.FORM);
    }

    public enum Operation {
        CREATE,
        UPDATE,
        /** An update of which only the size is known. */
        SCALE,
        DELETE,
        /** Not a write: a check of a stored object, in which existing faults are reported too. */
        AUDIT
    }

    public static Write create(ClusterDocument object) {
        return new Write(Operation.CREATE, object, object, Optional.empty(), Set.of());
    }

    public static Write update(ClusterDocument object, ClusterDocument stored) {
        return new Write(Operation.UPDATE, object, stored, Optional.empty(), Set.of());
    }

    public static Write scale(ClusterDocument object, ClusterDocument stored) {
        return new Write(Operation.SCALE, object, stored, Optional.empty(), Set.of());
    }

    public static Write delete(ClusterDocument stored) {
        return new Write(Operation.DELETE, stored, stored, Optional.empty(), Set.of());
    }

    public static Write audit(ClusterDocument stored, Set<Reference> missing) {
        return new Write(Operation.AUDIT, stored, stored, Optional.empty(), missing);
    }

    public Write by(List<String> requesterGroups) {
        return new Write(operation, object, stored, Optional.of(requesterGroups), missing, form);
    }

    /** Returns the same write, marked as being about objects of that form. */
    public Write in(Form other) {
        return new Write(operation, object, stored, groups, missing, other);
    }

    public PlannedWrite planned() {
        return new PlannedWrite(operation, planOf(object), planOf(stored));
    }

    private Plan planOf(ClusterDocument document) {
        return form.isShared()
                ? form.plans(document).values().stream().findFirst().orElseGet(() -> form.plan(document))
                : document.readAs(Plan.class, form::plan);
    }

    /** The write for each etcd in the object. One that is new to a stored object counts as unchanged. */
    public List<PlannedWrite> allPlanned() {
        if (!form.isShared()) {
            return List.of(planned());
        }
        Map<String, Plan> plans = form.plans(object);
        Map<String, Plan> before = form.plans(stored);
        return plans.size() == 1 && before.size() == 1
                ? List.of(planned())
                : plans.entrySet().stream()
                        .map(plan -> new PlannedWrite(
                                operation, plan.getValue(), before.getOrDefault(plan.getKey(), plan.getValue())))
                        .toList();
    }

    /** The release that the members run, or for a new cluster will run. Empty when it cannot be read. */
    public Optional<Release> runningRelease() {
        return planned().runningRelease();
    }

    /** Whether the operator has seen a member, which may then hold data. A create's own status says nothing. */
    public boolean hasRun() {
        return planned().hasRun();
    }

    /** The same request about other objects. */
    public Write with(ClusterDocument otherObject, ClusterDocument otherStored) {
        return new Write(operation, otherObject, otherStored, groups, missing, form);
    }

    boolean changesStoredObject() {
        return operation == Operation.UPDATE || operation == Operation.SCALE;
    }
}
