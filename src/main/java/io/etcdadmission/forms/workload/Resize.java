package io.etcdadmission.forms.workload;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.document.Fields;
import io.etcdadmission.etcd.InitialCluster;
import io.etcdadmission.forms.container.Bitnami;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.rules.etcd.PeerRules;
import io.etcdadmission.text.UserText;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A change of a StatefulSet's {@code replicas}. Kubernetes adds and removes pods, but etcd's members stay as they are.
 *
 * @param listedBefore how many members {@code initial-cluster} had, or 0 if that is not known
 */
record Resize(ContainerWrite write, int before, int after, int listedBefore, int listed) {
    private static final String BY_HAND = "the members may have been changed by hand already";
    private static final Pattern CHART = Pattern.compile("etcd-(\\d{1,4})\\..*");
    private static final int FIRST_CHART_WITH_A_JOB = 11;

    /** Empty for stopping all pods or starting them again, which leaves the members as they are. */
    static Optional<Resize> of(ContainerWrite write) {
        int before = write.stored().workload().replicas();
        int after = write.container().workload().replicas();
        boolean areSeparate = before != after
                && MembershipRules.startsAlone(write.stored())
                && MembershipRules.startsAlone(write.container());
        return !write.container().workload().isStatefulSet()
                        || before == after
                        || before == 0
                        || after == 0
                        || areSeparate
                ? Optional.empty()
                : Optional.of(new Resize(write, before, after, listedIn(write.stored()), listedIn(write.container())));
    }

    private static int listedIn(EtcdContainer container) {
        return InitialCluster.in(container.configuration())
                .map(InitialCluster::size)
                .orElse(0);
    }

    Optional<Fault> fault() {
        return after > before ? growth() : shrinking();
    }

    private Optional<Fault> growth() {
        EtcdContainer container = write.container();
        boolean founds =
                container.configuration().text(InitialCluster.STATE, "new").equals(Optional.of("new"));
        if (after <= listedBefore
                || (container.command().isBitnami()
                        && listed > 1
                        && Bitnami.addsMembers(container.command(), container.variables()))) {
            return Optional.empty();
        }
        String steps = "for one pod at a time, run etcdctl member add "
                + UserText.plain(container.workload().podName(before).orElse("NAME")) + " --peer-urls=URL, list it in "
                + InitialCluster.FLAG + ", set " + InitialCluster.STATE + " to existing, and raise replicas by one";
        if (founds && listedBefore > 0 && listed >= after && 2 * (after - before) > listed) {
            return Optional.of(new Fault(
                    Workload.REPLICAS,
                    "the " + (after - before)
                            + " new pods would form an empty cluster of their own, and clients would get different data from different pods",
                    steps));
        }
        return Optional.of(new Fault(
                        Workload.REPLICAS,
                        "etcd does not add a member because a pod appears, so the new pods cannot join by themselves",
                        steps)
                .doubting(BY_HAND));
    }

    private Optional<Fault> shrinking() {
        // With the state new, a pod that is not on the list has never joined.
        boolean hasOnlyListed = listedBefore > 0
                && !write.stored().command().isBitnami()
                && write.stored()
                        .configuration()
                        .text(InitialCluster.STATE, "new")
                        .equals(Optional.of("new"));
        int members = hasOnlyListed ? Math.min(before, listedBefore) : before;
        if (after >= members || isLeftToBitnamisChart()) {
            return Optional.empty();
        }
        boolean losesQuorum = 2 * after <= members;
        String last =
                UserText.plain(write.stored().workload().podName(members - 1).orElse("the last pod"));
        Fault fault = new Fault(
                Workload.REPLICAS,
                "etcd keeps the members of the removed pods, so only " + after + " of " + members + " would run"
                        + (losesQuorum ? ", which is too few to take a write" : ""),
                members - after == 1
                        ? "first run etcdctl member remove with the id that etcdctl member list shows for " + last
                        : "for one pod at a time, starting with " + last
                                + ", run etcdctl member remove with its id and then lower replicas by one"
                                + (losesQuorum
                                        ? "; if you have removed them all already, " + PeerRules.PAST_THE_RULE
                                        : ""));
        return Optional.of(fault.doubting(members - after == 1 || !losesQuorum ? BY_HAND : doubtOnLoss()));
    }

    private String doubtOnLoss() {
        JsonNode status = write.stored().workload().document().written(Fields.STATUS);
        if (status.has("replicas") && status.path("readyReplicas").asInt() <= after) {
            return "the removed pods may never have joined";
        }
        boolean mayRemove =
                write.stored().json().at("/lifecycle/preStop").toString().matches(".*(?:member|\\.sh).*")
                        || (write.container().command().isBitnami() && listed < listedBefore);
        return mayRemove ? "a hook may remove them" : "";
    }

    /** Its early releases remove a member when its pod stops, and later ones in a Job before the upgrade. */
    private boolean isLeftToBitnamisChart() {
        Matcher chart =
                CHART.matcher(write.container().workload().pods().labels().getOrDefault("helm.sh/chart", ""));
        return write.container().command().isBitnami()
                && listed < listedBefore
                && (write.stored().json().at("/lifecycle/preStop").toString().contains("prestop.sh")
                        || (chart.matches() && Integer.parseInt(chart.group(1)) >= FIRST_CHART_WITH_A_JOB));
    }
}
