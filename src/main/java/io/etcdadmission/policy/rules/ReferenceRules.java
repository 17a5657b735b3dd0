package io.etcdadmission.policy.rules;

import static io.etcdadmission.policy.Check.onFields;

import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Fields;
import io.etcdadmission.policy.Check;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.Lookup;
import io.etcdadmission.policy.Reference;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Write;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Checks on the objects that a cluster names. */
public final class ReferenceRules {
    private ReferenceRules() {}

    /** The rule for a form that names its StorageClasses in these fields. */
    public static Rule storageClassMissing(Function<ClusterDocument, List<FieldPath>> fields) {
        Check.Finder<Write> finder = (write, report) -> {
            for (FieldPath field : fields.apply(write.object())) {
                Reference named = new Reference(
                        field, Reference.STORAGE_CLASS, "", write.object().text(field), false);
                ifAbsent(named, write, "create it, or a volume of that class for each new member")
                        .ifPresent(report);
            }
        };
        return PerFormRules.STORAGE_CLASS_MISSING.withCheck(
                onFields(finder, Fields.SPEC).withContext());
    }

    /** An empty name refers to nothing, and so is not looked up. */
    public static Optional<Fault> ifAbsent(Reference reference, Write write, String fix) {
        return !reference.name().isEmpty()
                        && write.context().related().find(reference).result() == Lookup.Result.ABSENT
                ? Optional.of(new Fault(reference.field(), reference + " does not exist", fix))
                : Optional.empty();
    }
}
