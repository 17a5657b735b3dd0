package io.etcdadmission.kubeclient;

import static io.etcdadmission.kubeclient.Kubeconfig.text;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.SocketException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.ThreadUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.hc.client5.http.ContextBuilder;
import org.apache.hc.client5.http.auth.UsernamePasswordCredentials;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.ManagedHttpClientConnectionFactory;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.client5.http.protocol.HttpClientContext;
import org.apache.hc.client5.http.utils.URIUtils;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.NoHttpResponseException;
import org.apache.hc.core5.http.config.CharCodingConfig;
import org.apache.hc.core5.http.io.entity.StringEntity;
import org.apache.hc.core5.io.CloseMode;
import org.apache.hc.core5.util.Timeout;
import org.jspecify.annotations.Nullable;

/** Sends calls to the API server as the kubeconfig's user, and repeats those that kubectl would. Thread-safe. */
final class Transport implements AutoCloseable {
    /** Reading the body fails once the call's time is up, because a connection can die silently. */
    record Answer(int code, int retryAfterSeconds, InputStream body) {}

    /** With {@code isPatient}, a call is repeated after the pause that the server asks for. */
    record Call(
            String method,
            String path,
            String accept,
            @Nullable JsonNode json,
            Duration limit,
            boolean isPatient) {}

    private static final int MAX_RETRIES = 10;
    private static final int MAX_CONNECTIONS = 256;

    private final Kubeconfig kubeconfig;
    private final ExecPlugin plugin;
    private final Optional<URI> proxy;
    private final CloseableHttpClient http;

    Transport(Kubeconfig kubeconfig, ExecPlugin plugin) {
        this.kubeconfig = kubeconfig;
        this.plugin = plugin;
        proxy = Proxies.choose(text(kubeconfig.cluster(), "proxy-url"), URI.create(kubeconfig.server()));
        http = HttpClients.custom()
                .setConnectionManager(PoolingHttpClientConnectionManagerBuilder.create()
                        .setTlsSocketStrategy(new ClusterTls(kubeconfig.cluster()))
                        .setConnectionFactory(ManagedHttpClientConnectionFactory.builder()
                                .charCodingConfig(CharCodingConfig.custom()
                                        .setCharset(UTF_8)
                                        .build())
                                .build())
                        .setDefaultConnectionConfig(ConnectionConfig.custom()
                                .setConnectTimeout(Timeout.ofSeconds(5))
                                .build())
                        .setMaxConnPerRoute(MAX_CONNECTIONS)
                        .setMaxConnTotal(MAX_CONNECTIONS)
                        .build())
                .setProxy(proxy.map(Transport::hostOf).orElse(null))
                .setUserAgent("etcd-admission")
                .disableAutomaticRetries()
                .disableRedirectHandling()
                .disableCookieManagement()
                .disableContentCompression()
                .build();
        // A plugin that prompts or fails should do so before any output.
        credentials();
    }

    Answer send(Call call) throws IOException {
        boolean mayRenew = true;
        for (int retries = 0; ; retries++) {
            Credentials used = credentials();
            Answer answer;
            try {
                answer = sendOnce(request(call, used), used, call.limit());
            } catch (NoHttpResponseException | SocketException e) {
                // The server may have closed a kept connection meanwhile.
                if (e instanceof ConnectException || retries >= 2) {
                    throw e;
                }
                continue;
            }
            if (answer.code() == 401 && mayRenew) {
                mayRenew = false;
                answer.body().close();
                plugin.forget(used);
            } else if (call.isPatient()
                    && retries < MAX_RETRIES
                    && answer.retryAfterSeconds() >= 0
                    && (answer.code() == 429 || answer.code() >= 500)) {
                answer.body().close();
                ThreadUtils.sleepQuietly(Duration.ofSeconds(answer.retryAfterSeconds()));
            } else {
                return answer;
            }
        }
    }

    PortForward portForward(String path) throws IOException {
        Credentials used = credentials();
        URI url = URI.create(kubeconfig.server() + path);
        return new PortForward(
                url,
                List.of(request(new Call("GET", path, "*/*", null, Duration.ZERO, false), used)
                        .getHeaders()),
                isSecure()
                        ? Optional.of(new ClusterTls(kubeconfig.cluster())
                                .engine(used, url.getHost(), PortForward.portOf(url)))
                        : Optional.empty(),
                proxy);
    }

    // As with kubectl, no credential travels in the clear.
    private Credentials credentials() {
        Credentials stored = isSecure() ? Credentials.storedFor(kubeconfig.user()) : Credentials.NONE;
        return isSecure() && stored.equals(Credentials.NONE) ? plugin.credentials() : stored;
    }

    private boolean isSecure() {
        return kubeconfig.server().startsWith("https:");
    }

    private HttpUriRequestBase request(Call call, Credentials credentials) {
        HttpUriRequestBase request =
                new HttpUriRequestBase(call.method(), URI.create(kubeconfig.server() + call.path()));
        request.addHeader("Accept", call.accept());
        JsonNode json = call.json();
        if (json != null) {
            request.setEntity(new StringEntity(json.toString(), ContentType.APPLICATION_JSON));
        }
        if (isSecure()) {
            credentials.authorize(request, kubeconfig.user());
        }
        Credentials.impersonate(request, kubeconfig.user());
        return request;
    }

    private Answer sendOnce(HttpUriRequestBase request, Credentials credentials, Duration limit) throws IOException {
        HttpClientContext call = context();
        // The pool reuses a connection only for an equal value here, so a renewed certificate gets a new connection.
        call.setUserToken(new Credentials("", credentials.certificate(), credentials.key()));
        CompletableFuture<Void> timer =
                new CompletableFuture<Void>().orTimeout(limit.toMillis(), TimeUnit.MILLISECONDS);
        // Cancelling drops the connection, unless the body has been read. Closing would wait for the rest of a watch.
        var unused = timer.whenComplete((closed, late) -> request.cancel());
        UnaryOperator<IOException> explained = failure -> timer.isCompletedExceptionally()
                ? new IOException("no answer in " + limit.toSeconds() + " s")
                : failure;
        try {
            ClassicHttpResponse response = http.executeOpen(null, request, call);
            if (response.getCode() == 407 || (isSecure() && call.getSSLSession() == null)) {
                throw new IOException(
                        response.getCode() == 407
                                ? "the proxy wants other credentials in its URL"
                                : "the proxy refuses with HTTP " + response.getCode());
            }
            Header retryAfter = response.getFirstHeader("Retry-After");
            InputStream body = response.getEntity() == null
                    ? InputStream.nullInputStream()
                    : response.getEntity().getContent();
            return new Answer(
                    response.getCode(),
                    retryAfter == null ? -1 : NumberUtils.toInt(retryAfter.getValue(), -1),
                    new ProxyInputStream(body) {
                        @Override
                        protected void handleIOException(IOException e) throws IOException {
                            throw explained.apply(e);
                        }

                        @Override
                        public void close() {
                            timer.complete(null);
                        }
                    });
        } catch (IOException | IllegalStateException e) {
            timer.complete(null);
            throw explained.apply(e instanceof IOException known ? known : new IOException(e));
        }
    }

    private HttpClientContext context() {
        ContextBuilder context = ContextBuilder.create();
        proxy.map(URI::getUserInfo)
                .map(pair -> (pair + ":").split(":", 2))
                .ifPresent(pair -> context.preemptiveBasicAuth(
                        hostOf(proxy.get()),
                        new UsernamePasswordCredentials(
                                pair[0], StringUtils.chop(pair[1]).toCharArray())));
        return context.build();
    }

    private static HttpHost hostOf(URI proxy) {
        HttpHost host = URIUtils.extractHost(proxy);
        return new HttpHost(host.getHostName(), host.getPort() < 0 ? 80 : host.getPort());
    }

    @Override
    public void close() {
        http.close(CloseMode.IMMEDIATE);
    }
}
