package io.etcdadmission.guard;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.kubeclient.Api;
import io.etcdadmission.kubeclient.ApiFailure;
import io.etcdadmission.observe.MemberReader;
import io.etcdadmission.observe.ObjectsByKind;
import io.etcdadmission.policy.Context;
import io.etcdadmission.policy.Policy;
import io.etcdadmission.policy.Verdict;
import io.etcdadmission.running.Disruption;
import io.etcdadmission.running.MemberPod;
import io.etcdadmission.running.PodLayout;
import io.etcdadmission.running.Roster;
import java.util.List;
import java.util.Optional;

/** Asks the rules about a request that takes members away, and gives it its turn if they admit it. */
record Arbiter(TimedCalls calls, String home, Policy policy, Context.Requester requester, boolean isDryRun) {
    private static final int TRIES = 5;

    /** What a request would take away.
     * @param claim the uid of the claim that it deletes, if it does not stop the members' pods */
    record Loss(Disruption.Way way, List<String> members, Optional<String> claim, boolean isForcedDrain) {}

    Verdict decide(Etcd etcd, PodLayout layout, Loss loss) {
        List<String> voters = layout.votersWith(loss.members().get(0));
        Disruption outrun = null;
        try {
            for (int tries = 0; tries < TRIES; tries++) {
                // The Lease comes first. A turn that is taken after this read then makes the write below fail.
                Turns turns = Turns.read(calls, home, etcd.namespace() + "/" + layout.prefix());
                MemberReader reader = new MemberReader(calls.objects(), etcd.namespace(), layout);
                Roster roster = withOnlyNode(new Roster(
                        voters.stream().map(reader::read).map(turns::applyTo).toList()));
                Disruption disruption = new Disruption(
                        loss.way(), loss.members(), roster, layout.listed(), loss.isForcedDrain(), false);
                Verdict verdict = etcd.verdictOn(disruption, requester, policy);
                // A member that is down takes a turn too, as it may come up before the request takes effect.
                if (!verdict.allowed() || isDryRun || voters.size() < 2 || turns.take(uidsOf(loss, roster), roster)) {
                    return verdict;
                }
                outrun = disruption;
            }
        } catch (ApiFailure e) {
            // Another request is known to have taken a turn, so running out of time is no reason to admit this one.
            if (outrun == null) {
                throw e;
            }
        }
        return etcd.verdictOn(requireNonNull(outrun).crowded(), requester, policy);
    }

    private static List<String> uidsOf(Loss loss, Roster roster) {
        return loss.claim()
                .map(List::of)
                .orElseGet(() -> roster.members().stream()
                        .filter(member -> loss.members().contains(member.name()))
                        .flatMap(member -> member.uids().stream().limit(1))
                        .toList());
    }

    /** In a cluster of one node, a pod that has none yet can only get that one. */
    private Roster withOnlyNode(Roster roster) {
        List<String> nodes = roster.members().stream()
                .map(MemberPod::node)
                .distinct()
                .sorted()
                .toList();
        if (nodes.size() != 2 || !nodes.get(0).isEmpty()) {
            return roster;
        }
        JsonNode all = calls.get(ObjectsByKind.pathOf(ObjectsByKind.NODE, "").collection() + "?limit=2", Api.JSON)
                .path("items");
        return all.size() == 1 && ObjectsByKind.nameOf(all.get(0)).equals(nodes.get(1))
                ? new Roster(roster.members().stream()
                        .map(member -> member.with(nodes.get(1), member.holdsTurn()))
                        .toList())
                : roster;
    }
}
