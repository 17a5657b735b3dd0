package io.etcdadmission.forms.kstone;

import static io.etcdadmission.forms.kstone.KstoneFields.LEARNERS;
import static io.etcdadmission.forms.kstone.KstoneFields.SIZE;
import static io.etcdadmission.policy.Check.onFields;
import static io.etcdadmission.policy.Scope.CHANGE;
import static io.etcdadmission.policy.Scope.STATE;
import static io.etcdadmission.policy.Severity.CORE;
import static io.etcdadmission.policy.Severity.HARMFUL;
import static io.etcdadmission.text.UserText.quoted;

import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.Fields;
import io.etcdadmission.etcd.Configuration;
import io.etcdadmission.etcd.Release;
import io.etcdadmission.forms.kstone.EtcdCluster.Member;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Write;
import io.etcdadmission.text.UserText;
import java.math.BigInteger;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

final class LearnerRules {
    static final List<Rule> ALL = List.of(
            new Rule("learner-count", CORE, STATE, onFields(LearnerRules::learnerCount, LEARNERS)),
            new Rule("learner-index", CORE, STATE, onFields(LearnerRules::learnerIndex, LEARNERS, SIZE)),
            new Rule("learner-is-voter", CORE, CHANGE, onFields(LearnerRules::learnerIsVoter, LEARNERS)),
            new Rule("learner-seed", HARMFUL, STATE, onFields(LearnerRules::learnerSeed, LEARNERS)),
            new Rule("learner-swap", HARMFUL, CHANGE, onFields(LearnerRules::learnerSwap, Fields.SPEC)),
            new Rule("learner-unsupported", HARMFUL, STATE, onFields(LearnerRules::learnerUnsupported, Fields.SPEC)));

    private static final String SEED = "0";
    // Far more than any cluster has. It bounds the work for each entry of a long list.
    private static final int MOST_MEMBERS = 100;
    private static final Pattern PADDED_DECIMAL = Pattern.compile("\\s*\\+?0*([1-9])\\s*");

    private LearnerRules() {}

    private static void learnerCount(Write write, Consumer<Fault> report) {
        Spec spec = Spec.of(write.object());
        if (spec.learners().size() > 1) {
            report.accept(new Fault(
                    LEARNERS,
                    spec.learners().size() + " learners are named, but the operator supports one",
                    "keep one, and add the next after it is promoted",
                    spec.learners().stream().sorted().toList()));
        }
    }

    private static void learnerIndex(Write write, Consumer<Fault> report) {
        ClusterDocument object = write.object();
        int size = Spec.of(object).size();
        List<String> learners = Spec.of(object).learners();
        for (int i = 0; i < learners.size(); i++) {
            String learner = learners.get(i);
            String problem;
            if (!object.isReadable(LEARNERS.index(i))) {
                continue;
            } else if (!KstoneForm.isPlainIndex(learner)) {
                problem = " is not a member index written as a plain decimal";
            } else if (object.isReadable(SIZE) && Long.parseLong(learner) >= size) {
                problem = " is not the index of a member when size is " + size;
            } else {
                continue;
            }
            report.accept(new Fault(
                    LEARNERS,
                    UserText.quoted(learner) + problem,
                    indexFix(learner, size, write),
                    List.of(learner, size)));
        }
    }

    /** Whether the stored cluster has a voter of that index. */
    static boolean votes(String index, Write write) {
        return write.hasRun()
                && KstoneCluster.of(write.stored()).members().stream()
                        .limit(MOST_MEMBERS)
                        .anyMatch(member -> member.votes() && member.index().equals(index));
    }

    private static String indexFix(String learner, int size, Write write) {
        Matcher padded = PADDED_DECIMAL.matcher(learner);
        if (padded.matches() && Integer.parseInt(padded.group(1)) < size) {
            return votes(padded.group(1), write)
                    ? "take it out of the list, as that member already votes"
                    : "write \"" + padded.group(1) + "\"";
        }
        return "name a new member by its index, counting from 0 and below size, or remove it";
    }

    private static void learnerIsVoter(Write write, Consumer<Fault> report) {
        Set<String> newlyNamed = new HashSet<>(Spec.of(write.object()).learners());
        Spec.of(write.stored()).learners().forEach(newlyNamed::remove);
        // A member that has not started has no name, and so no index.
        newlyNamed.remove("");
        for (Member member : KstoneCluster.of(write.stored()).members()) {
            if (member.votes() && newlyNamed.remove(member.index())) {
                report.accept(new Fault(
                        LEARNERS,
                        "member " + UserText.quoted(member.name()) + " already votes and cannot become a learner",
                        "remove " + UserText.quoted(member.index()) + ", or raise size and name the new member"));
            }
        }
    }

    private static void learnerSeed(Write write, Consumer<Fault> report) {
        if (Spec.of(write.object()).learners().contains(SEED)) {
            report.accept(new Fault(
                    LEARNERS,
                    "member \"0\" starts the cluster, so it cannot be a learner",
                    "take \"0\" out of the list"));
        }
    }

    private static void learnerSwap(Write write, Consumer<Fault> report) {
        List<String> after = Spec.of(write.object()).learners();
        if (after.isEmpty()
                || Spec.of(write.stored()).learners().contains(after.get(0))
                || mostLearners(write.planned().storedConfiguration()) > 1) {
            return;
        }
        pendingLearner(write)
                .filter(first -> !after.contains(first)
                        && KstoneForm.isMember(first, Spec.of(write.object()).size()))
                .ifPresent(first -> report.accept(new Fault(
                        LEARNERS,
                        quoted(after.get(0)) + " replaces " + quoted(first) + ", which would stay a learner",
                        "first empty the list, and wait until member " + first + " is promoted")));
    }

    /** The index of the stored cluster's learner, whether its status or its spec says so. */
    static Optional<String> pendingLearner(Write write) {
        List<Member> members = KstoneCluster.of(write.stored()).members();
        // A member that has not started has no name yet, but it is the newest.
        Optional<String> reported = members.stream()
                .filter(member -> !member.votes())
                .map(member -> member.name().isEmpty() ? "" + (members.size() - 1) : member.index())
                .findFirst();
        return reported.or(() -> Spec.of(write.stored()).learners().stream()
                .limit(1)
                .filter(first -> !first.equals(SEED)
                        && KstoneForm.isMember(first, Spec.of(write.stored()).size()))
                .filter(first -> members.stream()
                        .noneMatch(member ->
                                member.index().equals(first) && !member.role().isEmpty()))
                .findFirst());
    }

    /** A newly named learner that the operator may have added as a voter, though the status does not name it yet. */
    static Optional<Fault> namedTooLate(Write write) {
        ClusterDocument stored = write.stored();
        return Spec.of(write.object()).learners().stream()
                .limit(1)
                .filter(index -> write.hasRun()
                        && !Spec.of(stored).learners().contains(index)
                        && KstoneForm.isMember(index, Spec.of(stored).size()))
                .filter(index -> KstoneCluster.of(stored).members().stream()
                        .noneMatch(member -> member.index().equals(index) || !member.votes()))
                .map(index -> new Fault(
                        LEARNERS,
                        "member " + index + " may already have joined as a voter, and then stays one",
                        "see its role in the status once it has started"))
                .findFirst();
    }

    private static long mostLearners(Configuration configuration) {
        return configuration
                .number("max-learners", 1)
                .map(BigInteger::longValue)
                .orElse(Long.MAX_VALUE);
    }

    /** What keeps the cluster from having a learner, as a problem and its fix. */
    static Optional<Fault> whyNoLearners(Write write) {
        List<String> learners = Spec.of(write.object()).learners();
        Release release = write.planned().runningRelease().orElse(null);
        if (release != null && release.isBefore(3, 4, 0)) {
            return Optional.of(new Fault(
                    LEARNERS,
                    "etcd " + release + " has no learners",
                    "remove the list, or first run 3.4 or later",
                    List.of(learners, release)));
        }
        return mostLearners(write.planned().configuration()) < 1
                ? Optional.of(new Fault(
                        LEARNERS,
                        "max-learners is below 1, so etcd would refuse the learner and the cluster would stop growing",
                        RestartRules.isEphemeral(write.stored()) && StoredAdvice.isOfStored(write)
                                ? "remove the list, so that the member joins as a voter"
                                : "set max-learners to 1",
                        List.of(learners)))
                : Optional.empty();
    }

    private static void learnerUnsupported(Write write, Consumer<Fault> report) {
        if (!Spec.of(write.object()).learners().isEmpty()) {
            whyNoLearners(write).ifPresent(report);
        }
    }
}
