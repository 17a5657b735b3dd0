package io.etcdadmission.policy.rules.etcd;

import static io.etcdadmission.policy.Check.onPlan;
import static io.etcdadmission.policy.Scope.CHANGE;
import static io.etcdadmission.policy.Severity.HARMFUL;
import static io.etcdadmission.text.UserText.quoted;

import io.etcdadmission.etcd.Bootstrap;
import io.etcdadmission.etcd.Configuration;
import io.etcdadmission.etcd.Endpoint;
import io.etcdadmission.etcd.InitialCluster;
import io.etcdadmission.etcd.Listeners;
import io.etcdadmission.etcd.Setting;
import io.etcdadmission.etcd.Url;
import io.etcdadmission.etcd.plan.Invocation;
import io.etcdadmission.etcd.plan.Plan;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.PlanPart;
import io.etcdadmission.policy.PlannedWrite;
import io.etcdadmission.policy.Rule;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Members call each other at the URLs in their data, whatever their flags say later. */
public final class PeerRules {
    public static final Rule PEERS_CHANGE =
            new Rule("peers-change", HARMFUL, CHANGE, onPlan(PeerRules::peersChange, PlanPart.SETTINGS));

    /** The end of the advice on a change that is right after a step by hand. */
    public static final String PAST_THE_RULE = "waive this rule or give the change an exception in the policy";

    private PeerRules() {}

    private static void peersChange(PlannedWrite write, Consumer<Fault> report) {
        Plan stored = write.stored();
        // An operator or an installer gives each member its URLs itself.
        if (stored.invocation().ownFlag("name").isPresent()
                || stored.invocation().isSameAs(write.plan().invocation())) {
            return;
        }
        Configuration before = stored.invocation().on(stored.image().likeliest());
        Configuration after = write.configuration();
        boolean hasPeers = InitialCluster.in(before)
                .map(cluster -> cluster.size() > 1)
                .orElse(stored.members().count() > 1 && !InitialCluster.isAbsentFrom(before));
        if (hasPeers) {
            closedUrl(before, after, write.plan().invocation())
                    .or(() -> newUrl(before, after))
                    .or(() -> droppedMember(before, after)
                            .filter(any -> !stored.members().shareFlags()))
                    .map(fault -> fault.doubting(
                                    StartFailures.hasAny(write.resend())
                                            ? "etcd does not start with the stored settings"
                                            : stored.observed().doubt())
                            .doubting(write.plan().invocation().doubt()))
                    .ifPresent(report);
        }
    }

    private static Optional<Fault> closedUrl(Configuration before, Configuration after, Invocation invocation) {
        List<Url> known = Listeners.urls(before, Bootstrap.PEER_URLS)
                .filter(url -> listensFor(url, before))
                .toList();
        if (known.isEmpty()
                || after.text(Listeners.PEER, "").isEmpty()
                || known.stream().anyMatch(url -> listensFor(url, after))) {
            return Optional.empty();
        }
        return Optional.of(new Fault(
                after.setting(Listeners.PEER).map(Setting::origin).orElse(invocation.listOfArguments()),
                "the other members keep calling the peer URL "
                        + quoted(known.get(0).shown())
                        + ", where this member would no longer listen, so the cluster would lose its quorum",
                "first listen on the new URL too, with a port of its own, then give each member its new URL with etcdctl member update, then advertise it, and only then drop the old one; if you have updated the members already, "
                        + PAST_THE_RULE));
    }

    private static boolean listensFor(Url advertised, Configuration configuration) {
        return Endpoint.allIn(configuration).stream()
                .filter(endpoint -> endpoint.flag().equals(Listeners.PEER)
                        && endpoint.isTls() == advertised.isTls()
                        && endpoint.takesCallsTo(advertised))
                .anyMatch(endpoint -> !endpoint.url().hasFixedAddress()
                        || !advertised.hasFixedAddress()
                        || endpoint.url().host().equals(advertised.host()));
    }

    private static Optional<Fault> newUrl(Configuration before, Configuration after) {
        List<Url> known = Listeners.urls(before, Bootstrap.PEER_URLS).toList();
        return Listeners.urls(after, Bootstrap.PEER_URLS)
                .filter(url -> !known.isEmpty() && !known.contains(url))
                .findFirst()
                .map(url -> new Fault(
                                after.setting(Bootstrap.PEER_URLS).orElseThrow().origin(),
                                "a member with data does not announce a new peer URL, so the others keep calling "
                                        + quoted(known.get(0).shown()),
                                "give each member its new URL with etcdctl member update before the old one stops working")
                        .doubting("that may have been done already"));
    }

    private static Optional<Fault> droppedMember(Configuration before, Configuration after) {
        return InitialCluster.in(before)
                .flatMap(old -> InitialCluster.in(after)
                        .filter(now -> now.size() < old.size())
                        .flatMap(now -> old.urlsByName().keySet().stream()
                                .filter(name -> !now.has(name))
                                .findFirst()))
                .map(name -> new Fault(
                                after.setting(InitialCluster.FLAG).orElseThrow().origin(),
                                "etcd keeps the member " + quoted(name)
                                        + " although it leaves this list, and still counts it towards the quorum",
                                "remove one member at a time with etcdctl member remove, before you stop it")
                        .doubting("that may have been done already"));
    }
}
