package io.etcdadmission.policy;

import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.Fields;
import java.time.Clock;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The policy file's permission for one object, or for what one file holds, to break some rules.
 *
 * @param namespace empty for any
 * @param name empty for any
 * @param files the absolute paths that the entry's file may stand for; empty if it names none
 * @param until the last day on which it holds, in UTC
 * @param line where it stands in the policy file
 */
public record ExceptionEntry(
        String namespace,
        String name,
        Set<String> files,
        List<String> rules,
        String reason,
        Optional<LocalDate> until,
        int line) {

    /** An entry that names a file holds only once {@link #in} has found that file. */
    public boolean isFor(String otherNamespace, String otherName) {
        return files.isEmpty()
                && (name.isEmpty() || name.equals(otherName))
                && (namespace.isEmpty() || namespace.equals(otherNamespace));
    }

    public boolean isFor(ClusterDocument object) {
        return isFor(object.namespace(), object.text(Fields.NAME));
    }

    /** The entry as it applies to the objects of a file. */
    ExceptionEntry in(String file) {
        return files.contains(file) ? new ExceptionEntry(namespace, name, Set.of(), rules, reason, until, line) : this;
    }

    boolean hasExpired(Clock clock) {
        return until.filter(LocalDate.ofInstant(clock.instant(), ZoneOffset.UTC)::isAfter)
                .isPresent();
    }
}
