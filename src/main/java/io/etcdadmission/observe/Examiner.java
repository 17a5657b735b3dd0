package io.etcdadmission.observe;

import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.etcd.Url;
import io.etcdadmission.kubeclient.ApiClient;
import io.etcdadmission.kubeclient.ApiFailure;
import io.etcdadmission.policy.Form;
import io.etcdadmission.running.Answer;
import io.etcdadmission.running.ClusterState;
import io.etcdadmission.running.Member;
import io.etcdadmission.wire.Dialer;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.ThreadUtils;
import org.jspecify.annotations.Nullable;

/** Finds out how etcds are doing, several at a time. Thread-safe. */
public final class Examiner implements AutoCloseable {
    private static final int CLUSTERS_AT_ONCE = 16;
    // An election takes up to twice etcd's default timeout.
    private static final Duration ELECTION = Duration.ofSeconds(2);

    private final EtcdCredentials credentials;
    private final boolean asksEtcd;
    private final ExecutorService clusters = Executors.newFixedThreadPool(CLUSTERS_AT_ONCE);
    private final ExecutorService members = Executors.newCachedThreadPool();
    private @Nullable Dialer dialer;

    /** Without {@code asksEtcd}, it reads only Kubernetes' status. */
    public Examiner(EtcdCredentials credentials, boolean asksEtcd) {
        this.credentials = credentials;
        this.asksEtcd = asksEtcd;
    }

    /** Starts on a stored object. The result fails with an {@link ApiFailure} if the API server does not answer. */
    public Supplier<Examination> examine(ApiClient api, Form form, ClusterDocument stored) {
        StoredEtcd etcd = new StoredEtcd(new ObjectsByKind(api), form, stored);
        MemberPorts ports = MemberPorts.forwardedIn(etcd.configuration, credentials);
        UnaryOperator<Member> interview = member -> asksEtcd && etcd.mayAnswer(member)
                ? member.with(new Interview(
                                url -> api.forward(stored.namespace(), member.name(), url.portNumber(), dialer()),
                                true,
                                credentials)
                        .ask(ports))
                : member;
        CompletableFuture<Examination> result = CompletableFuture.supplyAsync(() -> examine(etcd, interview), clusters);
        return () -> join(result);
    }

    private Examination examine(StoredEtcd etcd, UnaryOperator<Member> interview) {
        try {
            return etcd.read()
                    .map(state -> Examination.of(
                            settled(() -> state.with(inParallel(state.members(), interview))), etcd.notes))
                    .orElse(Examination.NONE);
        } catch (ApiFailure e) {
            if (!e.isForbidden()) {
                throw e;
            }
            return new Examination(
                    Optional.empty(),
                    List.of("its members are not checked, as you may not read pods; ask for get and list on pods"));
        }
    }

    /** Asks the endpoints, and the other members that they list. Fails with an {@link ApiFailure} if that shows nothing. */
    public Examination examine(List<Url> endpoints) {
        return new Endpoints(this, credentials, endpoints).examine();
    }

    /** An election or a change of the members looks like a lost quorum or a split for a moment, so those are confirmed. */
    static ClusterState settled(Supplier<ClusterState> asking) {
        ClusterState state = asking.get();
        if (!state.isSplit() && state.answers().noneMatch(Answer::lacksLeader)) {
            return state;
        }
        ThreadUtils.sleepQuietly(ELECTION);
        return asking.get();
    }

    <T, R> List<R> inParallel(List<T> inputs, Function<T, R> work) {
        return inputs.stream()
                .map(input -> CompletableFuture.supplyAsync(() -> work.apply(input), members))
                .toList()
                .stream()
                .map(Examiner::join)
                .toList();
    }

    private static <T> T join(CompletableFuture<T> result) {
        try {
            return result.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof ApiFailure failure ? failure : e;
        }
    }

    synchronized Dialer dialer() {
        if (dialer == null) {
            dialer = new Dialer();
        }
        return dialer;
    }

    @Override
    public synchronized void close() {
        clusters.shutdownNow();
        members.shutdownNow();
        if (dialer != null) {
            dialer.close();
        }
    }
}
