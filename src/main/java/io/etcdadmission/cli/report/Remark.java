package io.etcdadmission.cli.report;

import io.etcdadmission.cluster.FieldPath;
import io.etcdadmission.cluster.Notice;
import io.etcdadmission.policy.Action;
import io.etcdadmission.policy.Finding;
import io.etcdadmission.policy.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One thing said about an object.
 *
 * @param rule empty when it comes from none
 * @param place null for a stored object
 */
public record Remark(
        Level level, String rule, FieldPath field, @Nullable Place place, String message) {
    public enum Level {
        DENY,
        WARN,
        /** Never changes the exit code. */
        NOTE;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** All that the hooks would say, with the place of each field. */
    public static List<Remark> of(Verdict verdict, Function<FieldPath, @Nullable Place> places) {
        List<Remark> remarks = new ArrayList<>();
        for (Finding finding : verdict.findings()) {
            Level level = finding.action() == Action.DENY ? Level.DENY : Level.WARN;
            remarks.add(new Remark(
                    level, finding.rule(), finding.field(), places.apply(finding.field()), finding.message()));
        }
        for (Notice notice : verdict.notices()) {
            remarks.add(new Remark(Level.WARN, "", notice.field(), places.apply(notice.field()), notice.message()));
        }
        return remarks;
    }

    boolean isFinding() {
        return level != Level.NOTE && !rule.isEmpty();
    }
}
