package io.etcdadmission.running;

import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * How an etcd is doing now.
 *
 * @param members none if it is scaled to 0
 * @param isRollingOut whether a controller is replacing the pods, and has not reached them all
 */
public record ClusterState(List<Member> members, Extent extent, boolean isRollingOut, Instant now) {
    public enum Extent {
        /** The members are all that the cluster is meant to have. */
        WHOLE,
        /** The cluster may have more members elsewhere. */
        PART,
        /** Each member is a cluster of its own. */
        SEPARATE
    }

    /** A member with a vote. It is up if {@code whyDown} is empty. */
    public record Voter(String name, String whyDown) {}

    public Stream<Answer> answers() {
        return members.stream().map(Member::answer);
    }

    /** The member list that counts, which is that of a member with a leader if there is one. */
    public Optional<Answer.MemberList> list() {
        return extent == Extent.SEPARATE || isSplit()
                ? Optional.empty()
                : answers()
                        .filter(answer -> answer.list().isPresent())
                        .min(Comparator.comparing(answer -> !answer.hasLeader()))
                        .flatMap(Answer::list);
    }

    public List<Voter> voters() {
        return list().map(list -> list.members().stream()
                        .filter(listed -> !listed.isLearner())
                        .map(this::voterOf))
                .orElseGet(() -> members.stream()
                        .filter(member -> !member.isLearner())
                        .map(member -> new Voter(member.name(), member.whyDown())))
                .toList();
    }

    private Voter voterOf(Answer.Listed listed) {
        Member seen =
                members.stream().filter(member -> member.is(listed)).findFirst().orElse(null);
        String name =
                seen != null ? seen.name() : listed.name().isEmpty() ? "the member " + listed.id() : listed.name();
        if (seen != null
                && (seen.answer().status().isPresent() || !seen.trouble().isEmpty())) {
            return new Voter(name, seen.whyDown());
        }
        List<Answer.Gauges> views = answers()
                .filter(answer -> answer.hasLeader() || !hasLeader())
                .flatMap(answer -> answer.gauges().stream())
                .toList();
        if (!views.isEmpty()
                && views.stream().noneMatch(view -> view.connected().contains(listed.id()))) {
            return new Voter(name, listed.name().isEmpty() ? "has never started" : "has no connection to the others");
        }
        return new Voter(name, hasLeader() || (seen != null && !isLeaderless()) ? "" : "does not answer");
    }

    public List<Voter> down() {
        return voters().stream().filter(voter -> !voter.whyDown().isEmpty()).toList();
    }

    /** How many more voters may fail. Empty if the size of the cluster is not known. */
    public Optional<Integer> spare() {
        return Optional.of((voters().size() - 1) / 2 - down().size())
                .filter(any -> extent == Extent.WHOLE || list().isPresent());
    }

    private boolean hasLeader() {
        return members.stream().anyMatch(member -> member.answer().hasLeader() && !isLearner(member));
    }

    /** A learner holds no elections, and so goes on naming a leader that is long gone. */
    private boolean isLearner(Member member) {
        return member.isLearner()
                || answers()
                        .flatMap(answer -> answer.list().stream())
                        .flatMap(list -> list.members().stream())
                        .anyMatch(listed -> listed.isLearner() && member.is(listed));
    }

    private boolean isLeaderless() {
        return !hasLeader() && answers().anyMatch(Answer::lacksLeader);
    }

    public boolean lacksQuorum() {
        if (members.isEmpty() || hasLeader()) {
            return false;
        }
        return extent == Extent.SEPARATE
                ? down().size() == members.size()
                : spare().map(count -> count < 0).orElse(isLeaderless());
    }

    public boolean isStarting() {
        return !down().isEmpty()
                && members.stream().allMatch(Member::isStarting)
                && answers()
                        .noneMatch(answer ->
                                answer.status().filter(Answer.Status::hasJoined).isPresent());
    }

    /** A member without a leader may have missed a change of the list, so only its cluster's id counts. */
    public boolean isSplit() {
        return extent != Extent.SEPARATE
                && (areSeveral(answers()
                                .flatMap(answer -> answer.list().stream())
                                .map(Answer.MemberList::clusterId))
                        || areSeveral(answers()
                                .filter(Answer::hasLeader)
                                .flatMap(answer -> answer.list().stream())
                                .map(list -> list.members().stream()
                                        .map(Answer.Listed::id)
                                        .collect(toSet())))
                        || areSeveral(answers()
                                .flatMap(answer -> answer.status().stream())
                                .filter(Answer.Status::isLeader)
                                .map(Answer.Status::id)));
    }

    private static boolean areSeveral(Stream<?> values) {
        return values.distinct().count() > 1;
    }

    public Set<String> alarms() {
        return answers().flatMap(answer -> answer.alarms().stream()).collect(toCollection(TreeSet::new));
    }

    /** The member with the largest database. */
    public Optional<Member> fullest() {
        return members.stream()
                .filter(member -> member.answer().status().isPresent())
                .max(Comparator.comparingLong(
                        member -> member.answer().status().orElseThrow().size()));
    }

    public ClusterState with(List<Member> others) {
        return new ClusterState(others, extent, isRollingOut, now);
    }
}
