package io.etcdadmission.policy.rules;

import static io.etcdadmission.text.Sizes.shown;
import static io.etcdadmission.text.UserText.plain;

import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.etcd.ResourceNeeds;
import io.etcdadmission.policy.Check;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.PlannedWrite;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Scope;
import io.etcdadmission.policy.Severity;
import io.etcdadmission.running.Answer;
import io.etcdadmission.running.ClusterState;
import io.etcdadmission.running.Member;
import io.etcdadmission.text.UserText;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** Rules on how an etcd is doing now. */
public record HealthRules(ClusterDocument cluster, PlannedWrite planned, ClusterState state) {
    public static final List<Rule> ALL = List.of(
            rule("quorum-lost", Severity.HARMFUL, HealthRules::quorumLost),
            rule("member-down", Severity.ADVISORY, HealthRules::memberDown),
            rule("alarm-raised", Severity.HARMFUL, HealthRules::alarmRaised),
            rule("quota-near", Severity.ADVISORY, HealthRules::quotaNear),
            rule("cluster-split", Severity.HARMFUL, HealthRules::clusterSplit),
            rule("settings-drift", Severity.ADVISORY, rules -> new Drift(rules.planned, rules.state).faults()),
            rule("certificate-expiring", Severity.HARMFUL, HealthRules::certificateExpiring),
            rule("claim-terminating", Severity.ADVISORY, HealthRules::claimTerminating),
            rule("rollout-stalled", Severity.ADVISORY, HealthRules::rolloutStalled));

    private static final double NEAR = 0.8;
    private static final Duration NOTICE = Duration.ofDays(30);

    private static Rule rule(String id, Severity severity, Function<HealthRules, Stream<Fault>> check) {
        return new Rule(
                id,
                severity,
                Scope.HEALTH,
                Check.onFields(
                                (write, report) -> write.context().observed().state().get().stream()
                                        .flatMap(state ->
                                                check.apply(new HealthRules(write.object(), write.planned(), state)))
                                        .forEach(report),
                                FieldPath.ROOT)
                        .withContext());
    }

    private Stream<Fault> quorumLost() {
        return !state.lacksQuorum() || state.isStarting()
                ? Stream.empty()
                : Stream.of(fault(
                        "etcd has no quorum and takes no writes, as " + whoIsDown(state),
                        "bring the members back with their data" + whereToStart()
                                + "; restore a snapshot only if a majority has lost its data"));
    }

    private Stream<Fault> memberDown() {
        if (state.down().isEmpty() || state.lacksQuorum() || state.isStarting()) {
            return Stream.empty();
        }
        String margin = state.spare()
                .map(spare -> spare <= 0 ? ", so no other member may fail" : ", so only " + spare + " more may fail")
                .orElse("");
        return Stream.of(fault(
                whoIsDown(state) + margin,
                "repair that before you restart or change anything else" + whereToStart()
                        + "; if a member is gone for good, use etcdctl member remove"));
    }

    static String whoIsDown(ClusterState state) {
        return UserText.listed(state.down().stream()
                .map(voter -> plain(voter.name()) + " " + voter.whyDown())
                .toList());
    }

    private String whereToStart() {
        return state.members().stream()
                .filter(member -> !member.trouble().isEmpty() && !member.node().isEmpty())
                .findFirst()
                .map(member -> ", starting with kubectl -n " + UserText.forShell(cluster.namespace()) + " describe pod "
                        + UserText.forShell(member.name()))
                .orElse("");
    }

    private Stream<Fault> alarmRaised() {
        long revision = state.answers()
                .flatMap(answer -> answer.status().stream())
                .mapToLong(Answer.Status::revision)
                .max()
                .orElse(0);
        return state.alarms().stream().map(alarm -> switch (alarm) {
            case "NOSPACE" ->
                fault(
                        "the alarm NOSPACE is raised, so etcd takes no writes",
                        "if your keys alone fill it, first raise " + ResourceNeeds.QUOTA
                                + ", or delete keys and audit again; then run etcdctl compact --physical " + revision
                                + ", etcdctl defrag --cluster and etcdctl alarm disarm");
            case "CORRUPT" ->
                fault(
                        "the alarm CORRUPT is raised, so etcd serves no keys",
                        "find the member with etcdctl alarm list, replace it with etcdctl member remove, an empty data folder and etcdctl member add, and then run etcdctl alarm disarm");
            default ->
                fault(
                                "etcd has a leader but says that it is unhealthy, which means that an alarm is raised",
                                "see which with etcdctl alarm list")
                        .doubting("this release does not give the reason");
        });
    }

    private Stream<Fault> quotaNear() {
        return state.members().stream()
                .filter(member -> member.answer().status().isPresent())
                .filter(member -> sizeOf(member) > NEAR * quotaOf(member))
                .max(Comparator.comparingDouble(member -> (double) sizeOf(member) / quotaOf(member)))
                .stream()
                .map(member -> fault(
                        "the database of " + plain(member.name()) + " fills " + 100 * sizeOf(member) / quotaOf(member)
                                + "% of its quota of " + shown(quotaOf(member))
                                + ", and etcd stops taking writes when it is full",
                        howToShrink(member)));
    }

    private static long sizeOf(Member member) {
        return member.answer().status().orElseThrow().size();
    }

    private long quotaOf(Member member) {
        return member.answer()
                .quota()
                .or(() -> ResourceNeeds.of(planned.configuration()).map(ResourceNeeds::quota))
                .orElse(ResourceNeeds.UNLIMITED);
    }

    private String howToShrink(Member member) {
        Answer.Status status = member.answer().status().orElseThrow();
        if (status.sizeInUse() > 0 && status.sizeInUse() < NEAR * status.size()) {
            return "run etcdctl defrag on one member at a time, which frees about "
                    + shown(status.size() - status.sizeInUse());
        }
        Answer.Gauges gauges = member.answer().gauges().orElse(null);
        // If every revision has made a key of its own, there is no history to drop.
        if (gauges != null && gauges.compactedRevision() <= 0 && status.revision() - 1 <= gauges.keys()) {
            return "delete keys or raise " + ResourceNeeds.QUOTA
                    + ", as neither compaction nor defragmentation would help";
        }
        // After a compaction, etcd counts the freed space as used until further writes have come.
        boolean hasHistory = gauges == null || status.revision() > gauges.compactedRevision();
        return (hasHistory
                        ? "drop the old revisions with etcdctl compact --physical " + status.revision() + ", and then "
                        : "")
                + "run etcdctl defrag on one member at a time; if that frees too little, raise " + ResourceNeeds.QUOTA;
    }

    private Stream<Fault> clusterSplit() {
        if (!state.isSplit()) {
            return Stream.empty();
        }
        String views = UserText.listed(state.members().stream()
                .filter(member -> !viewOf(member.answer()).isEmpty())
                .map(member -> plain(member.name()) + " " + viewOf(member.answer()))
                .toList());
        return Stream.of(
                fault(
                        "the members are not one cluster, so clients see different data: " + views,
                        "stop the clients, take a snapshot of each part, and keep the part with the right data; add each other member to it with etcdctl member add and an empty data folder, after etcdctl member remove if it is still listed there"));
    }

    private static String viewOf(Answer answer) {
        return answer.list()
                .map(list -> "is in the cluster " + plain(list.clusterId()) + " with "
                        + list.members().size() + " listed")
                .orElse(answer.status().filter(Answer.Status::isLeader).isPresent() ? "is a leader" : "");
    }

    private Stream<Fault> certificateExpiring() {
        Map<Instant, List<String>> byExpiry = new TreeMap<>();
        state.members()
                .forEach(member -> member.answer().certificates().stream()
                        .filter(served -> served.expiry().isBefore(state.now().plus(NOTICE)))
                        .forEach(served -> byExpiry.computeIfAbsent(served.expiry(), any -> new ArrayList<>())
                                .add("port " + served.port() + " of " + plain(member.name()))));
        return byExpiry.entrySet().stream().map(entry -> {
            boolean hasExpired = entry.getKey().isBefore(state.now());
            return fault(
                            "the certificate on " + UserText.listed(entry.getValue())
                                    + (hasExpired ? " expired at " : " expires at ") + entry.getKey(),
                            "replace its files with a renewed one, which etcd reads without a restart")
                    .doubting(hasExpired ? "" : "it is still valid");
        });
    }

    private Stream<Fault> claimTerminating() {
        return state.members().stream()
                .flatMap(
                        member -> member.deletedClaims().stream()
                                .map(
                                        claim -> fault(
                                                "the claim " + plain(claim) + " has been deleted, so "
                                                        + plain(member.name())
                                                        + " loses its data when its pod is next replaced",
                                                "take a snapshot now, and set persistentVolumeReclaimPolicy to Retain on the claim's volume to keep the data")));
    }

    private Stream<Fault> rolloutStalled() {
        return state.members().stream()
                .filter(member -> state.isRollingOut() && !member.trouble().isEmpty() && !member.isStarting())
                .limit(1)
                .map(
                        member -> fault(
                                "the rollout has not reached every pod, and waits for " + plain(member.name())
                                        + ", which " + member.trouble(),
                                "correct the template or roll it back, and then delete that pod, as the controller may not replace one that is not ready"));
    }

    static Fault fault(String problem, String fix) {
        return new Fault(FieldPath.ROOT, problem, fix);
    }
}
