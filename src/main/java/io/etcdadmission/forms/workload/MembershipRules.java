package io.etcdadmission.forms.workload;

import static io.etcdadmission.policy.Scope.STATE;
import static io.etcdadmission.policy.Severity.HARMFUL;
import static io.etcdadmission.text.UserText.quoted;

import io.etcdadmission.document.Fields;
import io.etcdadmission.etcd.Configuration;
import io.etcdadmission.etcd.InitialCluster;
import io.etcdadmission.etcd.Listeners;
import io.etcdadmission.etcd.Setting;
import io.etcdadmission.etcd.Url;
import io.etcdadmission.forms.container.Command;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.rules.etcd.PeerRules;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Kubernetes adds and removes pods, but etcd keeps a list of members of its own. */
final class MembershipRules {
    static final List<Rule> ALL = List.of(new Rule(
            "replicas-membership",
            HARMFUL,
            STATE,
            ContainerWrite.onFirstStart((write, report) -> separateClusters(write)
                    .or(() -> unlistedPod(write))
                    .or(() -> sharedUrl(write))
                    .or(() -> renumbering(write))
                    .or(() -> Resize.of(write).flatMap(Resize::fault))
                    .map(fault -> fault.doubting(write.doubt())
                            .doubting(mayManageMembers(write.container()) ? "the script may take care of that" : ""))
                    .ifPresent(report))));

    private static final String LIST_EACH =
            "give each pod a name of its own, and list them all in " + InitialCluster.FLAG;
    static final String ADD_EACH = "add one member at a time with etcdctl member add, list it in " + InitialCluster.FLAG
            + ", and set " + InitialCluster.STATE + " to existing";
    private static final int MOST_PODS_COMPARED = 15;

    private MembershipRules() {}

    private static boolean mayManageMembers(EtcdContainer container) {
        return container.command().start() == Command.Start.SCRIPT
                && container.start().isPrepared();
    }

    private static Optional<Fault> separateClusters(ContainerWrite write) {
        EtcdContainer container = write.container();
        Workload workload = container.workload();
        int replicas = workload.replicas();
        if (replicas < 2 || !startsAlone(container) || !servesOtherPods(container)) {
            return Optional.empty();
        }
        boolean splitsData =
                workload.isStatefulSet() && write.stored().workload().replicas() == 1 && !hasNeighbours(workload);
        return Optional.of(new Fault(
                        Workload.REPLICAS,
                        "each of the " + replicas
                                + " pods starts a cluster of its own, so clients get different data from each",
                        write.isOfStored()
                                ? adviceToJoin(write.stored().workload())
                                : "set replicas to 1, or " + LIST_EACH,
                        List.of(replicas))
                .doubting(splitsData ? "" : "the pods may be meant to be separate"));
    }

    /** A member with data ignores a new list of members, so new pods that got one would form a second cluster. */
    private static String adviceToJoin(Workload stored) {
        return stored.replicas() > 1
                ? "take a snapshot of each pod, and restore the one that you need into a new workload that lists every pod in "
                        + InitialCluster.FLAG
                : "set replicas to 1, or " + ADD_EACH;
    }

    static boolean startsAlone(EtcdContainer container) {
        // A script may start the first pod alone, and have the others join it.
        return Stream.of(container.configuration(), container.inPod().apply(1))
                .allMatch(configuration -> InitialCluster.isAbsentFrom(configuration)
                        || InitialCluster.in(configuration)
                                .filter(cluster -> cluster.size() == 1
                                        && (container.command().isBitnami()
                                                || !nameFollowsPod(container)
                                                || listFollowsPod(container)))
                                .isPresent());
    }

    /** An etcd beside the program that uses it is often private to each pod. */
    private static boolean servesOtherPods(EtcdContainer container) {
        return Listeners.urls(container.configuration(), Listeners.CLIENT).anyMatch(url -> !url.isLoopback())
                && !(hasNeighbours(container.workload()) && container.data().isLostWithThePod());
    }

    private static boolean hasNeighbours(Workload workload) {
        return workload.document()
                        .written(workload.podSpec())
                        .path("containers")
                        .size()
                > 1;
    }

    private static boolean nameFollowsPod(EtcdContainer container) {
        return followsPod(container, "name");
    }

    private static boolean listFollowsPod(EtcdContainer container) {
        return followsPod(container, InitialCluster.FLAG);
    }

    /** Whether the flag may differ from pod to pod. */
    private static boolean followsPod(EtcdContainer container, String flag) {
        return container
                .configuration()
                .setting(flag)
                .filter(setting -> !setting.isLiteral()
                        || setting.text().contains(Url.POD_ADDRESS)
                        || setting.text().contains(Url.NODE_ADDRESS)
                        || !container
                                .inPod()
                                .apply(1)
                                .setting(flag)
                                .map(Setting::text)
                                .equals(Optional.of(setting.text())))
                .isPresent();
    }

    private static Optional<Fault> unlistedPod(ContainerWrite write) {
        EtcdContainer container = write.container();
        Workload workload = container.workload();
        InitialCluster cluster = InitialCluster.in(container.configuration()).orElse(null);
        String name = container.configuration().text("name", "default").orElse(null);

        // flag-bootstrap covers the first pod. Bitnami's script adds a member that is missing.
        if (cluster == null
                || name == null
                || workload.podName(0).isEmpty()
                || !cluster.has(name)
                || container.command().isBitnami()
                || (listFollowsPod(container) && cluster.size() == 1)) {
            return Optional.empty();
        }
        if (!nameFollowsPod(container)) {
            return Optional.of(new Fault(
                            Workload.REPLICAS,
                            "all " + workload.replicas() + " pods have the member name " + quoted(name)
                                    + ", so they cannot form a cluster",
                            LIST_EACH,
                            List.of(name, workload.replicas())))
                    .filter(fault -> workload.replicas() > 1 && cluster.size() > 1)
                    .map(fault -> fault.doubting(doubtOnNewPod(write, workload.replicas() - 1)));
        }
        IntFunction<String> nameOf =
                index -> container.inPod().apply(index).text("name", "default").orElse(name);
        return IntStream.range(1, Math.min(workload.replicas(), Math.min(cluster.size(), MOST_PODS_COMPARED) + 1))
                .filter(index -> InitialCluster.in(container.inPod().apply(index))
                        .filter(own -> !own.has(nameOf.apply(index)))
                        .isPresent())
                .boxed()
                .findFirst()
                .map(index -> new Fault(
                                Workload.REPLICAS,
                                InitialCluster.FLAG + " has no member named " + quoted(nameOf.apply(index))
                                        + ", so that pod would exit",
                                write.isOfStored()
                                        ? ADD_EACH
                                        : "list every pod in " + InitialCluster.FLAG + ", with no spaces",
                                List.of(index, workload.replicas()))
                        .doubting(doubtOnNewPod(write, index)));
    }

    private static Optional<Fault> sharedUrl(ContainerWrite write) {
        Configuration configuration = write.container().configuration();
        int replicas = write.container().workload().replicas();
        return configuration
                .setting("initial-advertise-peer-urls")
                .filter(url -> replicas > 1
                        && !followsPod(write.container(), url.flagName())
                        && write.container().workload().isStatefulSet())
                .filter(url -> InitialCluster.in(configuration)
                        .filter(cluster -> cluster.size() > 1)
                        .isPresent())
                .map(url -> new Fault(
                                url.origin(),
                                "all " + replicas + " pods advertise the same URL, but each member needs its own",
                                "give each pod a URL with its own name in it",
                                url.content())
                        .doubting(doubtOnNewPod(write, replicas - 1)));
    }

    private static String doubtOnNewPod(ContainerWrite write, int index) {
        boolean isNew =
                !write.isOfStored() || index >= write.stored().workload().replicas();
        return isNew && write.container().plan().volume().startsEmpty() && !listFollowsPod(write.container())
                ? ""
                : "a member that already has data does not read " + InitialCluster.FLAG;
    }

    /** A pod's claim and its name in DNS both go by its number. */
    private static Optional<Fault> renumbering(ContainerWrite write) {
        Workload before = write.stored().workload();
        Workload after = write.container().workload();
        long kept = Math.max(
                0,
                Math.min(before.firstOrdinal() + before.replicas(), after.firstOrdinal() + after.replicas())
                        - Math.max(before.firstOrdinal(), after.firstOrdinal()));
        if (before.firstOrdinal() == after.firstOrdinal()
                || before.replicas() == 0
                || write.stored().data().isLostWithThePod()) {
            return Optional.empty();
        }
        return Optional.of(new Fault(
                        Fields.SPEC.field("ordinals").field("start"),
                        "this replaces " + (before.replicas() - kept) + " of " + before.replicas()
                                + " pods by others with new names and empty claims, which etcd does not know",
                        "keep the stored value, or move one member at a time with etcdctl member remove and etcdctl member add; if you have moved the data yourself, "
                                + PeerRules.PAST_THE_RULE)
                .doubting(
                        2 * kept > before.replicas()
                                ? "a majority stays"
                                : write.stored().data().claimSpec().isEmpty() && before.replicas() == 1
                                        ? "the new pod has the same volume"
                                        : write.stored().workload().doubtOnRollout()));
    }
}
