package io.etcdadmission.policy;

import com.google.common.collect.Iterables;
import io.etcdadmission.document.FieldPath;
import java.util.HashMap;
import java.util.Map;

/** Tells what a write leaves as it was. Each part is compared once, and only if a check asks about it. */
final class WriteDiff {
    private final Write write;
    private final Map<Object, Boolean> isKept = new HashMap<>();

    WriteDiff(Write write) {
        this.write = write;
    }

    Write write() {
        return write;
    }

    /** Whether the check would find exactly the faults that it finds when the stored object is sent again. */
    boolean keepsInputsOf(Check check) {
        return write.changesStoredObject()
                && !check.readsContext()
                && isKept.computeIfAbsent(this, any -> isComparable())
                && check.fields().stream().allMatch(field -> isKept.computeIfAbsent(field, any -> keeps(field)))
                && check.parts().stream().allMatch(part -> isKept.computeIfAbsent(part, any -> keeps(part)));
    }

    /** An etcd that is new to the object has no stored plan to be compared with. */
    private boolean isComparable() {
        return write.object().isReadLike(write.stored())
                && Iterables.elementsEqual(
                        write.form().plans(write.object()).keySet(),
                        write.form().plans(write.stored()).keySet());
    }

    private boolean keeps(FieldPath field) {
        return write.object().written(field).equals(write.stored().written(field));
    }

    private boolean keeps(PlanPart part) {
        return write.allPlanned().stream().allMatch(part::isUnchangedBy);
    }
}
