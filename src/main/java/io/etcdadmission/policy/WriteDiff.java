package io.etcdadmission.policy;

import com.google.common.collect.Iterables;
import io.etcdadmission.document.FieldPath;
import java.util.EnumMap;
import java.util.IdentityHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Tells what a write leaves as it was. Each part is compared once, and only if a check asks about it. */
final class WriteDiff {
    private final Write write;
    // Rules name their fields by constants.
    private final IdentityHashMap<FieldPath, Boolean> keptFields = new IdentityHashMap<>();
    private final Map<PlanPart, Boolean> keptParts = new EnumMap<>(PlanPart.class);
    private @Nullable Boolean isComparable;

    WriteDiff(Write write) {
        this.write = write;
    }

    Write write() {
        return write;
    }

    /** Whether the check would find exactly the faults that it finds when the stored object is sent again. */
    boolean keepsInputsOf(Check check) {
        if (!write.changesStoredObject() || check.readsContext() || !isComparable()) {
            return false;
        }
        for (FieldPath field : check.fields()) {
            if (!keeps(field)) {
                return false;
            }
        }
        for (PlanPart part : check.parts()) {
            if (!keeps(part)) {
                return false;
            }
        }
        return true;
    }

    /** An etcd that is new to the object has no stored plan to be compared with. */
    private boolean isComparable() {
        if (isComparable == null) {
            isComparable = write.object().isReadLike(write.stored())
                    && (!write.form().isShared()
                            || Iterables.elementsEqual(
                                    write.form().plans(write.object()).keySet(),
                                    write.form().plans(write.stored()).keySet()));
        }
        return isComparable;
    }

    private boolean keeps(FieldPath field) {
        Boolean isKept = keptFields.get(field);
        if (isKept == null) {
            isKept = write.object().written(field).equals(write.stored().written(field));
            keptFields.put(field, isKept);
        }
        return isKept;
    }

    private boolean keeps(PlanPart part) {
        Boolean isKept = keptParts.get(part);
        if (isKept == null) {
            isKept = true;
            for (PlannedWrite planned : write.allPlanned()) {
                isKept &= part.isUnchangedBy(planned);
            }
            keptParts.put(part, isKept);
        }
        return isKept;
    }
}
