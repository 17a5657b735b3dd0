package io.etcdadmission.policy;

import io.etcdadmission.cluster.ClusterDocument;
import io.etcdadmission.cluster.Fields;
import io.etcdadmission.compatibility.Internal;
import java.time.Clock;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;

/**
 * The policy file's permission for one object to break some rules.
 *
 * @param until the last day on which it holds, in UTC
 * @param line where it stands in the file
 */
@Internal
public record ExceptionEntry(
        String namespace, String name, List<String> rules, String reason, Optional<LocalDate> until, int line) {

    public boolean isFor(ClusterDocument object) {
        return name.equals(object.text(Fields.NAME)) && namespace.equals(object.namespace());
    }

    public boolean hasExpired(Clock clock) {
        return until.filter(LocalDate.ofInstant(clock.instant(), ZoneOffset.UTC)::isAfter)
                .isPresent();
    }
}
