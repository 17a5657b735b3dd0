package io.etcdadmission.apiserver.storage;

import static java.util.Objects.requireNonNullElse;

import io.etcd.jetcd.Client;
import io.etcd.jetcd.ClientBuilder;
import io.etcd.jetcd.KV;
import io.etcd.jetcd.Watch;
import io.etcdadmission.apiserver.ApiError;
import io.etcdadmission.text.UserText;
import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.ClientInterceptor;
import io.grpc.MethodDescriptor;
import io.grpc.Status;
import io.grpc.netty.GrpcSslContexts;
import io.netty.handler.ssl.SslContextBuilder;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import javax.net.ssl.SSLException;
import org.springframework.core.NestedExceptionUtils;

/** Calls etcd with a deadline, and says what a failure means for the caller. */
final class EtcdConnection implements AutoCloseable {
    private static final Duration DEADLINE = Duration.ofSeconds(5);
    private static final Duration BETWEEN_DIALS = Duration.ofSeconds(1);

    private static final int PATIENT_TRIES = 4;

    private final ClientBuilder settings;
    private Client client;
    private Instant dialled = Instant.now();
    private boolean isBroken;
    private boolean isClosed;

    EtcdConnection(EtcdAccess access) {
        settings = Client.builder()
                .endpoints(access.servers())
                .waitForReady(false)
                // A retried write would mistake its own first attempt for another writer's change.
                .retryMaxAttempts(0)
                .interceptor(new Deadlines())
                // etcd sends up to a thousand changes at once.
                .maxInboundMessageSize(Integer.MAX_VALUE);
        if (access.servers().get(0).getScheme().equals("https")) {
            secure(access);
        }
        client = settings.build();
    }

    private void secure(EtcdAccess access) {
        SslContextBuilder tls = GrpcSslContexts.forClient();
        if (!access.authorities().isEmpty()) {
            tls.trustManager(access.authorities());
        }
        if (access.clientKey() != null) {
            tls.keyManager(access.clientKey(), access.clientChain());
        }
        try {
            settings.sslContext(tls.build());
        } catch (SSLException e) {
            throw new UnusableStore("the certificates for etcd cannot be used (" + describe(e) + "); check the files");
        }
    }

    <R> R call(Function<KV, CompletableFuture<R>> request) {
        return callAt(0, request);
    }

    /** Repeats a call that times out, as the first can on a busy machine. The call must be safe to repeat. */
    <R> R callPatiently(Function<KV, CompletableFuture<R>> request) {
        for (int tries = 1; ; tries++) {
            Instant deadline = Instant.now().plus(DEADLINE);
            try {
                return call(request);
            } catch (ApiError e) {
                if (tries == PATIENT_TRIES || Instant.now().isBefore(deadline)) {
                    throw e;
                }
            }
        }
    }

    /** Makes a call that reads at a revision, which etcd may have compacted. */
    <R> R callAt(long revision, Function<KV, CompletableFuture<R>> request) {
        Client used = client();
        try {
            // The timeout is needed because jetcd never completes a call whose client is closed meanwhile.
            return request.apply(used.getKVClient())
                    .orTimeout(DEADLINE.toSeconds() + 1, TimeUnit.SECONDS)
                    .join();
        } catch (CompletionException | RejectedExecutionException e) {
            Status status = Status.fromThrowable(e);
            String description = requireNonNullElse(status.getDescription(), "");
            if (description.endsWith("has been compacted")) {
                throw ApiError.expired(revision);
            }
            if (description.endsWith("request is too large") || description.contains("larger than max")) {
                throw ApiError.tooLarge("etcd refuses an object this large; shorten it");
            }
            if (description.endsWith("database space exceeded")) {
                throw ApiError.unavailable(
                        "etcd is full (" + description + "); compact and defragment it, and disarm its alarm");
            }
            if (!description.startsWith("etcdserver:")) {
                noteBroken(used);
            }
            throw unavailable(e);
        }
    }

    Watch watches() {
        return client().getWatchClient();
    }

    static ApiError unavailable(Throwable failure) {
        return ApiError.unavailable("etcd is not available (" + describe(failure)
                + "); check that it runs, and its address and certificates");
    }

    private static String describe(Throwable failure) {
        Throwable cause = NestedExceptionUtils.getMostSpecificCause(failure);
        return UserText.plain(requireNonNullElse(cause.getMessage(), "no answer in time"));
    }

    // Replaces a broken client: gRPC would wait up to two minutes to reconnect, and never resolve the name again.
    private synchronized Client client() {
        if (isBroken && !isClosed && Instant.now().isAfter(dialled.plus(BETWEEN_DIALS))) {
            client.close();
            client = settings.build();
            dialled = Instant.now();
            isBroken = false;
        }
        return client;
    }

    private synchronized void noteBroken(Client used) {
        isBroken |= used.equals(client);
    }

    @Override
    public synchronized void close() {
        isClosed = true;
        client.close();
    }

    /** Sends the deadline with each call, so that etcd gives up on the call when we do. */
    private static final class Deadlines implements ClientInterceptor {
        @Override
        public <Q, A> ClientCall<Q, A> interceptCall(MethodDescriptor<Q, A> method, CallOptions options, Channel next) {
            boolean isWatch = method.getType() != MethodDescriptor.MethodType.UNARY;
            return next.newCall(method, isWatch ? options : options.withDeadlineAfter(DEADLINE));
        }
    }
}
