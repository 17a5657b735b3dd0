package io.etcdadmission.observe;

import io.etcdadmission.etcd.Url;
import io.etcdadmission.kubeclient.ApiFailure;
import io.etcdadmission.running.Answer;
import io.etcdadmission.running.ClusterState;
import io.etcdadmission.running.Member;
import io.etcdadmission.wire.Connection;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketTimeoutException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Asks an etcd directly, and finds its other members in its member list. */
record Endpoints(Examiner examiner, EtcdCredentials credentials, List<Url> endpoints) {
    private static final int MOST_MEMBERS = 31;
    private static final String SILENT = "accepts connections but does not answer";

    Examination examine() {
        ClusterState state = Examiner.settled(() -> {
            List<Member> named = examiner.inParallel(endpoints, url -> ask(url, Optional.empty(), credentials));
            ClusterState first = new ClusterState(named, ClusterState.Extent.WHOLE, false, Instant.now());
            return first.list()
                    .map(list -> first.with(withOthers(named, list.members())))
                    .orElse(first);
        });
        boolean showsSomething = state.answers()
                        .anyMatch(answer -> answer.status().isPresent()
                                || answer.certificates().stream()
                                        .anyMatch(served -> served.expiry().isBefore(state.now())))
                || state.members().stream().anyMatch(member -> member.trouble().equals(SILENT));
        if (!showsSomething) {
            throw new ApiFailure("cannot ask etcd at " + state.members().get(0).name() + ", as "
                    + state.members().get(0).answer().obstacle());
        }
        return Examination.of(state, List.of());
    }

    /** As with etcdctl, the password goes only to the endpoints that the user has named. */
    private List<Member> withOthers(List<Member> named, List<Answer.Listed> listed) {
        boolean isLocal = endpoints.stream().anyMatch(Url::isLoopback);
        // Another machine's loopback is not ours, and a URL that several members have is a load balancer's.
        Predicate<Url> isOwn = url -> url.scheme().startsWith("http")
                && url.portNumber() > 0
                && !url.isEverywhere()
                && (isLocal || !url.isLoopback())
                && listed.stream()
                                .filter(other -> urlsOf(other.clientUrls()).anyMatch(url::equals))
                                .count()
                        <= 1;
        List<Member> members = new ArrayList<>(examiner
                .inParallel(listed.stream().limit(MOST_MEMBERS).toList(), entry -> {
                    Optional<Url> peer = urlsOf(entry.peerUrls())
                            .filter(isOwn.and(Url::isTls))
                            .findFirst();
                    Optional<Member> asked = named.stream()
                            .filter(member -> member.answer()
                                    .status()
                                    .map(status -> status.id().equals(entry.id()))
                                    .orElse(urlsOf(entry.clientUrls())
                                            .anyMatch(url -> url.shown().equals(member.name()))))
                            .findFirst();
                    if (asked.isPresent()) {
                        Answer ofPeerPort = new Interview(this::dial, false, credentials.withoutLogin())
                                .ask(new MemberPorts(Optional.empty(), Optional.empty(), peer));
                        return Optional.of(Member.at(
                                asked.get().name(),
                                List.of(entry.id()),
                                "",
                                asked.get().answer().withCertificatesOf(ofPeerPort)));
                    }
                    // One that is out of our reach may still be up, so the other members' connections decide.
                    return urlsOf(entry.clientUrls())
                            .filter(isOwn)
                            .findFirst()
                            .map(url -> Member.at(
                                    url.shown(),
                                    List.of(entry.id()),
                                    "",
                                    ask(url, peer, credentials.withoutLogin()).answer()));
                })
                .stream()
                .flatMap(Optional::stream)
                .toList());
        named.stream()
                .filter(member ->
                        members.stream().noneMatch(other -> other.name().equals(member.name())))
                .toList()
                .forEach(members::add);
        return members;
    }

    private static Stream<Url> urlsOf(List<String> texts) {
        return texts.stream().flatMap(Url::parseAll);
    }

    private Member ask(Url url, Optional<Url> peer, EtcdCredentials allowed) {
        Interview interview = new Interview(this::dial, false, allowed);
        Answer answer = interview.ask(new MemberPorts(Optional.of(url), Optional.of(url), peer));
        return Member.at(
                url.shown(),
                List.of(),
                interview.isSilent()
                        ? SILENT
                        : answer.obstacle().equals(Interview.REFUSED) ? "refuses connections" : "",
                answer);
    }

    private Connection dial(Url url) throws IOException {
        Connection connection = examiner.dialer().open(new InetSocketAddress(url.host(), url.portNumber()));
        try {
            connection.await();
            return connection;
        } catch (SocketTimeoutException e) {
            connection.close();
            throw new IOException("it cannot be reached");
        }
    }
}
