package io.etcdadmission.policy;

import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Fields;
import io.etcdadmission.etcd.Release;
import io.etcdadmission.etcd.plan.Image;
import io.etcdadmission.etcd.plan.Rollout;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Finds the rules that cannot judge an update for lack of the old status, by trying statuses that it could have. */
public final class MissingStatus {
    /** A rule whose finding at a field depends on the members. */
    public record Doubt(String rule, FieldPath field) {
        public String message(String fix) {
            return "could not be judged for certain, as the old object has no status.members; " + fix + " [" + rule
                    + "]";
        }
    }

    private record Outcome(Doubt place, Action action) {}

    private MissingStatus() {}

    /**
     * Returns the findings that depend on the missing status, given the verdict of {@link Policy#preview}. Empty when
     * the old object lists its members.
     */
    public static Set<Doubt> doubts(Policy policy, Write update, Verdict verdict) {
        Set<Doubt> doubts = new LinkedHashSet<>();
        ClusterDocument old = update.stored();
        if (update.context().observed().includeStatus()
                || update.hasRun()
                || update.object().written(Fields.SPEC).equals(old.written(Fields.SPEC))) {
            return doubts;
        }
        BiConsumer<String, Predicate<String>> suppose = (running, rules) -> {
            Set<Outcome> actual = outcomes(verdict);
            Set<Outcome> supposed = outcomes(
                    policy.preview(update.with(update.object(), update.form().asIfRunning(old, running))));
            Stream.concat(actual.stream(), supposed.stream())
                    .filter(outcome -> actual.contains(outcome) != supposed.contains(outcome))
                    .map(Outcome::place)
                    .filter(doubt -> rules.test(doubt.rule))
                    .forEach(doubts::add);
        };
        suppose.accept(update.planned().stored().image().version(), rule -> true);
        // Every flag depends on the running release, so only the rules on a change count for other releases.
        Set<String> changeRules = policy.rules().stream()
                .filter(rule -> rule.scope().isOfChange())
                .map(Rule::id)
                .collect(Collectors.toSet());
        otherVersions(update.planned()).forEach(running -> suppose.accept(running, changeRules::contains));
        return doubts;
    }

    /** A new image may never have reached the pods, so the members may be at the new version, or well behind it. */
    private static Stream<String> otherVersions(PlannedWrite update) {
        Image image = update.plan().image();
        Release wanted = image.release().orElse(null);
        if (wanted == null
                || update.plan().rollout().image() == Rollout.When.AT_ONCE
                || update.stored().image().version().equals(image.version())) {
            return Stream.empty();
        }
        return Stream.concat(
                Stream.of(image.version()),
                LongStream.of(1, 2).mapToObj(behind -> "3." + Math.max(0, wanted.minor() - behind) + ".0"));
    }

    private static Set<Outcome> outcomes(Verdict verdict) {
        return verdict.findings().stream()
                .map(finding -> new Outcome(new Doubt(finding.rule(), finding.field()), finding.action()))
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }
}
