package io.etcdadmission.policy.rules;

import static io.etcdadmission.policy.Scope.DISRUPTION;

import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Fields;
import io.etcdadmission.policy.Check;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Severity;
import io.etcdadmission.running.Disruption;
import io.etcdadmission.running.Disruption.Way;
import io.etcdadmission.running.Roster;
import io.etcdadmission.text.UserText;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The guard's decisions. Each reads the stored object, and what the context says of the request and the members. */
public record GuardRules(ClusterDocument cluster, Disruption disruption) {
    public static final Rule QUORUM_AT_STAKE = rule("quorum-at-stake", Severity.HARMFUL, GuardRules::quorumAtStake);
    public static final Rule DATA_AT_STAKE = rule("data-at-stake", Severity.HARMFUL, GuardRules::dataAtStake);
    public static final Rule GUARD_LIMITED = rule("guard-limited", Severity.ADVISORY, GuardRules::limits);
    static final Rule PROTECTED_DEPENDENCY =
            rule("protected-dependency", Severity.HARMFUL, GuardRules::protectedDependency);

    private static final int FEWEST_THAT_SPARE_ONE = 3;

    private static Rule rule(String id, Severity severity, Function<GuardRules, Stream<Fault>> check) {
        return new Rule(
                id,
                severity,
                DISRUPTION,
                Check.onFields(
                                (write, report) -> write.context().observed().disruption().stream()
                                        .flatMap(disruption -> check.apply(new GuardRules(write.object(), disruption)))
                                        .forEach(report),
                                FieldPath.ROOT)
                        .withContext());
    }

    private Stream<Fault> quorumAtStake() {
        if (!disruption.endangersQuorum()) {
            return Stream.empty();
        }
        GuardAdvice advice = new GuardAdvice(cluster, disruption);
        return Stream.of(fault(
                        "the quorum of etcd is at stake, as " + advice.whoIsLeft("would stay up"),
                        advice.toKeepTheQuorum())
                .doubting(whyNeverHeld()));
    }

    private Stream<Fault> dataAtStake() {
        if (disruption.way() != Way.CLAIM_DELETE || disruption.leavesAMajority()) {
            return Stream.empty();
        }
        GuardAdvice advice = new GuardAdvice(cluster, disruption);
        return Stream.of(fault(
                        "the data of etcd is at stake, as " + advice.whoIsLeft("would be up to hold it"),
                        advice.toKeepTheData())
                .doubting(doubtOnOwner()));
    }

    private Stream<Fault> protectedDependency() {
        boolean isNamespace = disruption.way() == Way.NAMESPACE_DELETE;
        if (!cluster.text(Fields.PROTECTED).equals("true")
                || !(isNamespace || disruption.way() == Way.SERVICE_DELETE)) {
            return Stream.empty();
        }
        String etcd = "the protected "
                + UserText.plain(cluster.text(FieldPath.ROOT.field("kind")) + " " + cluster.text(Fields.NAME));
        return Stream.of(fault(
                isNamespace
                        ? "the data of " + etcd + " is at stake, as its claims go with the namespace"
                        : "the quorum of " + etcd + " is at stake, as its members find each other through this Service",
                "if you do mean to delete it, take a snapshot and remove the label " + Fields.PROTECTED.leaf()
                        + " from that object"));
    }

    private Stream<Fault> limits() {
        if (disruption.leaving().isEmpty()) {
            return Stream.empty();
        }
        Roster roster = disruption.roster();
        List<Fault> faults = new ArrayList<>();
        // Where the quorum is at stake, that rule gives the same reason.
        if (disruption.way().stopsPods()
                && !disruption.endangersQuorum()
                && !whyNeverHeld().isEmpty()) {
            faults.add(fault(
                    "the guard never holds such a request, as " + whyNeverHeld(),
                    "see to it yourself that a majority of the members stays up"));
        }
        if (roster.size() >= FEWEST_THAT_SPARE_ONE
                && !roster.namesOf(member -> !member.isProbed()).isEmpty()) {
            faults.add(fault(
                    "etcd has no readiness probe, so the guard counts a member as up once its container has started",
                    "add a probe that asks for /readyz, or for /health before etcd 3.5.11"));
        }
        if (roster.size() > 0 && disruption.listed() > roster.size()) {
            faults.add(fault(
                    "initial-cluster lists " + disruption.listed() + " members, but the guard counts only the "
                            + roster.size() + " replicas",
                    "check with etcdctl member list that the others were removed"));
        }
        return faults.stream();
    }

    /** Why waiting would not help, or would stand in the way of something more urgent. Empty if neither. */
    private String whyNeverHeld() {
        Roster roster = disruption.roster();
        if (roster.size() < FEWEST_THAT_SPARE_ONE) {
            return "a cluster of " + roster.size() + " has no member to spare";
        }
        if (roster.sharedNode().isPresent()) {
            return "all members are on the node "
                    + UserText.plain(roster.sharedNode().get());
        }
        return disruption.isForcedDrain() ? "the pod's node is being drained by force" : doubtOnOwner();
    }

    /** An EtcdCluster is an operator's own object. Nobody restores a cluster by evicting its pods. */
    private String doubtOnOwner() {
        boolean isOperated = !cluster.written(Fields.OWNERS).isEmpty()
                || !cluster.text(FieldPath.ROOT.field("kind")).equals("StatefulSet");
        return isOperated && disruption.way() != Way.EVICTION
                ? "an operator owns the workload, and may be restoring it"
                : "";
    }

    private Fault fault(String problem, String fix) {
        return new Fault(disruption.way() == Way.SCALE ? Fields.SPEC.field("replicas") : FieldPath.ROOT, problem, fix);
    }
}
