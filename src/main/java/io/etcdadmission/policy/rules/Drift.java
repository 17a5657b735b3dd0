package io.etcdadmission.policy.rules;

import static io.etcdadmission.policy.rules.HealthRules.fault;
import static io.etcdadmission.text.UserText.plain;
import static java.util.stream.Collectors.toSet;

import io.etcdadmission.etcd.InitialCluster;
import io.etcdadmission.etcd.ResourceNeeds;
import io.etcdadmission.etcd.Url;
import io.etcdadmission.etcd.plan.Image;
import io.etcdadmission.etcd.plan.Invocation;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.PlannedWrite;
import io.etcdadmission.running.Answer;
import io.etcdadmission.running.ClusterState;
import io.etcdadmission.text.UserText;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Compares what the members run with what their manifest says. */
record Drift(PlannedWrite planned, ClusterState state) {

    Stream<Fault> faults() {
        return Stream.of(ofRelease(), ofQuota(), ofMembers()).flatMap(Optional::stream);
    }

    private Optional<Fault> ofRelease() {
        Image image = planned.plan().image();
        // A tag such as 3.5 may stand for any patch.
        return image.release()
                .map(release -> image.version().contains(release.number()) ? release.number() : "3." + release.minor())
                .flatMap(
                        stated -> differing(answer -> answer.status()
                                        .map(Answer.Status::version)
                                        .filter(version -> !version.isEmpty()
                                                && !version.matches(Pattern.quote(stated) + "(\\D.*)?"))
                                        .map(version -> "etcd " + plain(version)))
                                .map(
                                        running -> planned.keepsImage()
                                                ? fault(
                                                        running + ", but the manifest says " + stated,
                                                        "upgrade them by hand, as the operator does not, or else correct the manifest")
                                                : fault(
                                                        running + ", but the manifest says " + stated
                                                                + ", so the next restart changes the release",
                                                        "correct the manifest if that is an earlier minor release or skips one, and otherwise take a snapshot and restart them one at a time")));
    }

    private Optional<Fault> ofQuota() {
        return ResourceNeeds.of(planned.configuration())
                .map(ResourceNeeds::quota)
                .flatMap(stated -> differing(answer -> answer.quota()
                                .filter(quota -> !quota.equals(stated))
                                .map(Drift::described))
                        .map(running -> state.fullest()
                                                .orElseThrow()
                                                .answer()
                                                .status()
                                                .orElseThrow()
                                                .size()
                                        >= stated
                                ? fault(
                                        running + ", but the manifest has " + described(stated)
                                                + ", which the database exceeds, so etcd stops taking writes after the next restart",
                                        "raise " + ResourceNeeds.QUOTA + " before a member restarts")
                                : fault(
                                        running + ", but the manifest has " + described(stated)
                                                + ", so the next restart changes it",
                                        "restart them one at a time if that is meant, or else correct the manifest")));
    }

    private static String described(long quota) {
        return quota == ResourceNeeds.UNLIMITED ? "no quota" : "a quota of " + quota + " bytes";
    }

    /** Names the members that run the first value that differs. */
    private Optional<String> differing(Function<Answer, Optional<String>> difference) {
        return state.answers()
                .flatMap(answer -> difference.apply(answer).stream())
                .findFirst()
                .map(value -> {
                    List<String> names = state.members().stream()
                            .filter(member -> difference.apply(member.answer()).equals(Optional.of(value)))
                            .map(member -> plain(member.name()))
                            .toList();
                    return UserText.listed(names) + (names.size() == 1 ? " runs with " : " run with ") + value;
                });
    }

    /** A member with flags of its own, as kubeadm makes them, lists only those that were there when it joined. */
    private Optional<Fault> ofMembers() {
        List<Answer.Listed> running =
                state.list().map(Answer.MemberList::members).orElse(List.of());
        if (running.isEmpty() || !planned.plan().members().shareFlags()) {
            return Optional.empty();
        }
        Invocation invocation = planned.plan().invocation();
        Optional<InitialCluster> stated = InitialCluster.in(planned.configuration())
                .filter(list -> !invocation.isManaged() && !invocation.mayNeverRun());
        String fix = "compare it with etcdctl member list, and correct whichever is wrong";
        int size = stated.map(InitialCluster::size)
                .filter(any -> state.extent() == ClusterState.Extent.PART)
                .orElse(planned.plan().members().count());
        if (size > 0 && size != running.size()) {
            return Optional.of(fault(
                    "etcd has " + running.size() + (running.size() == 1 ? " member" : " members")
                            + ", but the manifest has " + size,
                    fix));
        }
        Set<String> urls = stated.stream()
                .flatMap(list -> list.urlsByName().values().stream())
                .flatMap(List::stream)
                .collect(toSet());
        return running.stream()
                .flatMap(member -> member.peerUrls().stream())
                .filter(url -> !urls.isEmpty()
                        && !urls.contains(url)
                        && urls.stream()
                                .noneMatch(
                                        other -> other.contains(Url.POD_ADDRESS) || other.contains(Url.NODE_ADDRESS)))
                .findFirst()
                .map(url -> fault(
                        "etcd has a member at " + plain(url) + ", which " + InitialCluster.FLAG
                                + " does not list, so a member that starts without its data cannot join",
                        fix));
    }
}
