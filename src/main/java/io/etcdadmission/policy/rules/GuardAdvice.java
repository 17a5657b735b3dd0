package io.etcdadmission.policy.rules;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.Fields;
import io.etcdadmission.running.Disruption;
import io.etcdadmission.running.MemberPod;
import io.etcdadmission.running.Roster;
import io.etcdadmission.text.UserText;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Words which members a held request is waiting for, and what to do about them. */
record GuardAdvice(ClusterDocument cluster, Disruption disruption) {
    private static final String PARTITION_ZERO =
            "'{\"spec\":{\"updateStrategy\":{\"rollingUpdate\":{\"partition\":0}}}}'";

    String whoIsLeft(String outcome) {
        Roster roster = disruption.roster();
        if (disruption.isCrowded()) {
            return "many requests are taking its members away at once";
        }
        if (roster.size() < 2) {
            return roster.size() == 0 ? "it is scaled to 0, so no member " + outcome : "no other member " + outcome;
        }
        String reasons = Stream.of(
                        saying(down(), "is down", "are down"),
                        saying(withoutClaim(), "has a deleted claim", "have deleted claims"),
                        saying(onTheirWay(), "is about to go", "are about to go"))
                .flatMap(Optional::stream)
                .collect(joining(", and "));
        return "only " + disruption.others(MemberPod::isDependable).size() + " of its " + roster.size() + " members "
                + outcome + " where " + roster.majority() + " are needed"
                + (reasons.isEmpty() ? "" : " (" + reasons + ")");
    }

    String toKeepTheQuorum() {
        return forOthers()
                .orElse(
                        disruption.way() == Disruption.Way.SCALE
                                ? "remove one member at a time, each with etcdctl member remove before you lower replicas"
                                : "run 3 members if etcd must take writes meanwhile");
    }

    String toKeepTheData() {
        return disruption.roster().size() < 3
                ? "if you do mean to delete this etcd, take a snapshot and delete its workload first"
                : forOthers().orElseThrow();
    }

    private Optional<String> forOthers() {
        if (!down().isEmpty()) {
            return Optional.of(toRepair(down()));
        }
        if (!withoutClaim().isEmpty()) {
            return Optional.of("take a snapshot, and then replace "
                    + UserText.plain(withoutClaim().get(0))
                    + " first, with etcdctl member remove, a new pod and etcdctl member add");
        }
        return Optional.of("try again once they are all ready")
                .filter(any -> disruption.isCrowded() || !onTheirWay().isEmpty());
    }

    private String toRepair(List<String> down) {
        String pods = down.stream().map(UserText::forShell).collect(joining(" "));
        String kubectl = "kubectl -n " + UserText.forShell(cluster.namespace());
        String wait = "wait until "
                + saying(down, "is ready, or repair it first", "are ready, or repair them first")
                        .orElseThrow();
        JsonNode status = cluster.written(Fields.STATUS);
        if (disruption.way() != Disruption.Way.ROLLOUT
                && status.path("currentRevision").equals(status.path("updateRevision"))) {
            return wait + ", starting with " + kubectl + " describe pod " + pods;
        }
        JsonNode strategy = cluster.written(Fields.SPEC).path("updateStrategy");
        // Without this block, the controller makes the pod again from the old template.
        boolean keepsOldTemplate =
                strategy.path("type").asText().equals("RollingUpdate") && !strategy.has("rollingUpdate");
        return wait + "; if the new template repairs it, run "
                + (keepsOldTemplate
                        ? kubectl + " patch statefulset " + UserText.forShell(cluster.text(Fields.NAME)) + " -p "
                                + PARTITION_ZERO + " && "
                        : "")
                + kubectl + " delete pod " + pods;
    }

    private List<String> down() {
        return disruption.others(member -> !member.isUp());
    }

    private List<String> withoutClaim() {
        return disruption.others(member -> member.isUp() && member.isClaimDeleted());
    }

    private List<String> onTheirWay() {
        return disruption.others(member -> member.isUp() && !member.isClaimDeleted() && member.holdsTurn());
    }

    private static Optional<String> saying(List<String> pods, String ofOne, String ofSeveral) {
        return Optional.of(pods.stream().map(UserText::plain).collect(joining(" and ")) + " "
                        + (pods.size() == 1 ? ofOne : ofSeveral))
                .filter(any -> !pods.isEmpty());
    }
}
