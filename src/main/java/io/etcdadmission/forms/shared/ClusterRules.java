package io.etcdadmission.forms.shared;

import static io.etcdadmission.policy.Scope.MANIFEST;
import static io.etcdadmission.policy.Severity.HARMFUL;
import static io.etcdadmission.text.UserText.quoted;

import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.Related;
import io.etcdadmission.etcd.Configuration;
import io.etcdadmission.etcd.InitialCluster;
import io.etcdadmission.etcd.Listeners;
import io.etcdadmission.etcd.Origin;
import io.etcdadmission.etcd.Setting;
import io.etcdadmission.etcd.plan.Plan;
import io.etcdadmission.policy.Check;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.PlanPart;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Write;
import io.etcdadmission.text.UserText;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** Judges a member that has settings of its own against the other members of its cluster. */
public final class ClusterRules {
    public static final Rule MEMBERS_DISAGREE = new Rule(
            "members-disagree",
            HARMFUL,
            MANIFEST,
            Check.onPlan((write, report) -> {}, PlanPart.SETTINGS)
                    .alsoReading(Related.MEMBERS)
                    .wrappedBy(ClusterRules::disagreements));

    private record Comparison(Plan plan, ClusterMember own, List<ClusterMember> others, boolean isOfStored) {
        Configuration configuration() {
            return plan.invocation().on(plan.image().likeliest());
        }

        Origin fieldOf(String flag) {
            return configuration()
                    .setting(flag)
                    .map(Setting::origin)
                    .orElse(plan.invocation().listOfArguments());
        }

        /** With more or fewer files than members, two of them may be one member's in two environments. */
        String doubtOnIdentity() {
            boolean areCopies = others.stream()
                    .allMatch(other ->
                            other.name().equals(own.name()) && other.addresses().equals(own.addresses()));
            return others.size() + 1
                                    != Stream.concat(Stream.of(own), others.stream())
                                            .mapToLong(ClusterMember::clusterSize)
                                            .max()
                                            .orElseThrow()
                            || areCopies
                    ? "the two may belong to different clusters"
                    : plan.invocation().doubt();
        }

        String doubtOnBootstrap() {
            return isOfStored ? "a member that already has data does not use this setting to join" : doubtOnIdentity();
        }
    }

    private ClusterRules() {}

    /** Whether every member of the cluster is in sight, and all of them start a new one. */
    public static boolean foundsCluster(ClusterDocument document, String key) {
        List<ClusterMember> others = ClusterMember.besides(document, key);
        return !others.isEmpty()
                && others.stream().allMatch(other -> other.isFounder() && other.clusterSize() == others.size() + 1);
    }

    private static void disagreements(Write write, Consumer<Fault> report) {
        if (write.object().written(Related.MEMBERS).isEmpty()) {
            return;
        }
        write.form().plans(write.object()).forEach((key, plan) -> {
            List<ClusterMember> others = ClusterMember.besides(write.object(), key);
            ClusterMember.of("", plan).filter(any -> !others.isEmpty()).ifPresent(own -> {
                Comparison comparison =
                        new Comparison(plan, own, others, write.planned().isOfStored());
                findShared(comparison, report);
                findDifferent(comparison, InitialCluster.FLAG, ClusterMember::list, report);
                findDifferent(comparison, ClusterMember.TOKEN, ClusterMember::token, report);
            });
        });
    }

    private static void findShared(Comparison comparison, Consumer<Fault> report) {
        ClusterMember own = comparison.own;
        for (ClusterMember other : comparison.others) {
            BiFunction<String, String, Fault> shared = (flag, value) -> new Fault(
                    comparison.fieldOf(flag),
                    flag + " has " + quoted(value) + ", and so has that of " + UserText.plain(other.label()),
                    "give each member a value of its own",
                    List.of(flag, value));
            if (own.forcesNewCluster() && other.forcesNewCluster()) {
                report.accept(new Fault(
                                comparison.fieldOf(ClusterMember.FORCE_NEW_CLUSTER),
                                UserText.plain(other.label())
                                        + " has force-new-cluster too, so each would start a cluster of its own and their data would diverge",
                                "use it on one member only, while the others are stopped")
                        .doubting(comparison.plan.invocation().doubt()));
            }
            if (!own.name().isEmpty() && own.name().equals(other.name())) {
                report.accept(shared.apply("name", own.name()).doubting(comparison.doubtOnBootstrap()));
            }
            own.addresses().stream()
                    .filter(other.addresses()::contains)
                    .findFirst()
                    .ifPresent(url -> report.accept(
                            shared.apply(ClusterMember.ADDRESSES, url).doubting(comparison.doubtOnBootstrap())));
            for (String flag : Listeners.FLAGS) {
                ClusterMember.socketsOf(comparison.configuration(), flag)
                        .filter(other.sockets()::contains)
                        .findFirst()
                        .ifPresent(socket ->
                                report.accept(shared.apply(flag, socket).doubting(comparison.doubtOnIdentity())));
            }
        }
    }

    /** A member that joins later has a longer list, and gets the cluster's id from the others. Only the odd one is blamed. */
    private static void findDifferent(
            Comparison comparison, String flag, Function<ClusterMember, Object> part, Consumer<Fault> report) {
        Object own = part.apply(comparison.own);
        List<ClusterMember> founders = comparison.others.stream()
                .filter(other -> other.isFounder() && !part.apply(other).equals(""))
                .toList();
        List<ClusterMember> differing = founders.stream()
                .filter(other -> !part.apply(other).equals(own))
                .toList();
        if (comparison.own.isFounder() && !own.equals("") && 2 * differing.size() > founders.size()) {
            report.accept(new Fault(
                            comparison.fieldOf(flag),
                            flag + " differs from that of "
                                    + UserText.plain(differing.get(0).label())
                                    + ", so the members would not form one cluster",
                            "give every member the same value, or set " + InitialCluster.STATE
                                    + " to existing for one that joins later",
                            List.of(flag, own))
                    .doubting(comparison.doubtOnBootstrap()));
        }
    }
}
