package io.etcdadmission.server;

import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.Proxy;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.ssl.SslBundle;
import org.springframework.boot.ssl.SslStoreBundle;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;

/** Calls this process's own port, handshake and all, so that no caller waits for classes to load and code to compile. */
final class WarmUp {
    private static final int ROUNDS = 20;
    // On a starved node, being ready matters more than being warm.
    private static final Duration ENOUGH = Duration.ofMillis(500);
    private static final int TIMEOUT_MILLIS = 60_000;

    private final URI server;
    private final Supplier<@Nullable SslBundle> certificate;

    /** The certificate is asked for at each round, as it may be renewed meanwhile. Null means plain HTTP. */
    WarmUp(InetAddress address, int port, Supplier<@Nullable SslBundle> certificate) throws URISyntaxException {
        String scheme = certificate.get() == null ? "http" : "https";
        this.server = new URI(scheme, null, address.getHostAddress(), port, "/", null, null);
        this.certificate = certificate;
    }

    void run(WarmUpCalls calls) throws IOException {
        long start = System.nanoTime();
        for (int round = 0; round < ROUNDS && (round == 0 || System.nanoTime() - start < ENOUGH.toNanos()); round++) {
            // Each round uses a new client, which like the API server has no TLS session to resume.
            SSLSocketFactory client = newClient();
            send(calls, client);
            hangUp(client);
        }
    }

    /** Repeats the calls until the whole process has used that much CPU, so real traffic makes it end sooner. */
    void runFor(Duration cpu, List<WarmUpCalls> mix, BooleanSupplier isStopping) throws IOException {
        long end = usedCpu().plus(cpu).toNanos();
        SSLSocketFactory client = newClient();
        while (usedCpu().toNanos() < end && !isStopping.getAsBoolean()) {
            for (WarmUpCalls calls : mix) {
                send(calls, client);
            }
        }
        hangUp(client);
    }

    private static Duration usedCpu() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow();
    }

    private void send(WarmUpCalls calls, @Nullable SSLSocketFactory client) throws IOException {
        for (String path : calls.paths()) {
            for (String body : calls.bodies()) {
                HttpURLConnection call = open(path, client);
                call.setRequestProperty(HttpHeaders.CONTENT_TYPE, MediaType.APPLICATION_JSON_VALUE);
                call.setDoOutput(true);
                call.getOutputStream().write(body.getBytes(StandardCharsets.UTF_8));
                finish(call);
            }
        }
    }

    private void hangUp(@Nullable SSLSocketFactory client) throws IOException {
        HttpURLConnection last = open("/livez", client);
        last.setRequestProperty(HttpHeaders.CONNECTION, "close");
        finish(last);
    }

    private @Nullable SSLSocketFactory newClient() {
        SslBundle served = certificate.get();
        return served == null
                ? null
                : SslBundle.of(SslStoreBundle.of(null, null, served.getStores().getKeyStore()))
                        .createSslContext()
                        .getSocketFactory();
    }

    private HttpURLConnection open(String path, @Nullable SSLSocketFactory client) throws IOException {
        HttpURLConnection call =
                (HttpURLConnection) server.resolve(path).toURL().openConnection(Proxy.NO_PROXY);
        call.setConnectTimeout(TIMEOUT_MILLIS);
        call.setReadTimeout(TIMEOUT_MILLIS);
        if (call instanceof HttpsURLConnection secure) {
            secure.setSSLSocketFactory(client);
            // The certificate names a Service, not this address. No other certificate is trusted, so this is safe.
            secure.setHostnameVerifier((host, session) -> true);
        }
        return call;
    }

    /** Throws on an HTTP error. */
    private static void finish(HttpURLConnection call) throws IOException {
        try (InputStream answer = call.getInputStream()) {
            answer.readAllBytes();
        }
    }
}
