package io.etcdadmission.e2e;

import static io.etcdadmission.Fixtures.cluster;
import static io.etcdadmission.Fixtures.createReview;
import static io.etcdadmission.Fixtures.merged;
import static io.etcdadmission.Fixtures.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import io.etcdadmission.Fixtures;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;
import javax.net.SocketFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How the process starts, fails to start, and stops. */
class LifecycleIT {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"--port", "--metrics-port"})
    void aBusyPortIsOneLine(String flag) throws Exception {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            assertFailsToStart(
                    List.of(flag + "=" + taken.getLocalPort()),
                    1,
                    "port " + taken.getLocalPort() + " is in use; stop what listens there, or choose another with "
                            + flag);
        }
    }

    @Test
    void aMismatchedPairIsOneLine() throws Exception {
        TestCertificate mismatched = new TestCertificate(
                TestCertificate.writeTo(folder.resolve("a")).certificate(),
                TestCertificate.writeTo(folder.resolve("b")).key());
        assertFailsToStart(mismatched.flags(), 1, "the private key does not belong to the first certificate");
    }

    @Test
    void aCertificateInPlaceOfTheKeyIsOneLine() throws Exception {
        Path certificate = TestCertificate.writeTo(folder).certificate();
        assertFailsToStart(
                new TestCertificate(certificate, certificate).flags(), 2, "holds no unencrypted PEM private key");
    }

    @Test
    void afterSigtermItGoesUnreadyButKeepsServingThenExits() throws Exception {
        TestCertificate certificate = TestCertificate.writeRsaTo(folder.resolve("odd name #1 100%"));
        List<String> flags = new ArrayList<>(certificate.flags());
        flags.add("--shutdown-delay=5s");
        HttpClient https = certificate.trustingClient();
        try (WebhookProcess webhook = WebhookProcess.start(flags)) {
            assertThat(webhook.url()).hasScheme("https");
            HttpRequest ready =
                    HttpRequest.newBuilder(webhook.url().resolve("/readyz")).build();
            HttpRequest review = HttpRequest.newBuilder(webhook.url().resolve("/mutating-etcd"))
                    .header("Content-Type", "application/json")
                    .POST(HttpRequest.BodyPublishers.ofFile(Path.of("examples/reviews/create-defaulted.json")))
                    .build();
            assertThat(https.send(ready, BodyHandlers.discarding()).statusCode())
                    .isEqualTo(200);
            assertThat(https.send(review, BodyHandlers.discarding()).headers().allValues("Connection"))
                    .doesNotContain("close");

            webhook.process().terminate();

            webhook.process().awaitUntil(() -> {
                HttpResponse<Void> probe = https.send(ready, BodyHandlers.discarding());
                return probe.statusCode() == 503
                        && probe.headers().allValues("Connection").contains("close");
            });
            assertThat(https.send(review, BodyHandlers.ofString()).body()).contains("\"allowed\":true");
            assertThat(webhook.process().awaitExit(Duration.ofMinutes(1)).exitCode())
                    .isEqualTo(128 + 15);
        }
    }

    @Test
    void afterTheDelayIdleConnectionsCloseAndACallInFlightIsAnswered() throws Exception {
        try (WebhookProcess webhook = WebhookProcess.start(List.of("--shutdown-delay=1s"));
                RawConnection inFlight = new RawConnection(SocketFactory.getDefault(), webhook.url());
                RawConnection spare = new RawConnection(SocketFactory.getDefault(), webhook.url());
                RawConnection idle = new RawConnection(SocketFactory.getDefault(), webhook.url())) {
            inFlight.send(RawConnection.head(RawConnection.REVIEW.length()) + "{");
            idle.send(RawConnection.REQUEST).readAnswer();

            webhook.process().terminate();

            assertThat(idle.readAnswer()).isEmpty();
            assertThat(spare.readAnswer()).isEmpty();
            webhook.process().awaitUntil(() -> {
                try (RawConnection late = new RawConnection(SocketFactory.getDefault(), webhook.url())) {
                    late.send(RawConnection.REQUEST);
                    return false;
                } catch (SocketException refused) {
                    return true;
                }
            });
            assertThat(inFlight.send(RawConnection.REVIEW.substring(1)).readAnswer())
                    .contains("\"allowed\":true");
            assertThat(webhook.process().awaitExit(Duration.ofMinutes(1)).output())
                    .doesNotContain("WARN", "ERROR");
        }
    }

    @Test
    void itListensUnreadyUntilItHasRehearsedAndThatLeavesNoTrace() throws Exception {
        int port = Ports.free();
        HttpRequest ready = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + "/readyz"))
                .build();
        HttpClient http = HttpClient.newHttpClient();
        Set<Integer> statuses = new CopyOnWriteArraySet<>();
        try (Callers probes = new Callers()) {
            probes.start(() -> {
                Thread.sleep(20);
                statuses.add(http.send(ready, BodyHandlers.discarding()).statusCode());
            });
            try (WebhookProcess webhook = WebhookProcess.start(List.of("--port=" + port, "--v=2"))) {
                probes.awaitMoreCalls();
                assertThat(statuses).containsExactly(503, 200);
                assertThat(webhook.metric("etcd_admission_")).isZero();
                assertThat(webhook.process().output()).doesNotContain("hook=");
            }
        }
    }

    @Test
    void theWarmUpAfterReadyEndsAndLeavesNoTrace() throws Exception {
        List<String> launcher = Jar.command(List.of("-Detcd-admission.warm-up-cpu=2s"));
        try (WebhookProcess webhook = WebhookProcess.startWith(launcher, List.of("--forms=all", "--v=2"))) {
            // It ends with a collection, unless a call fails.
            webhook.process().awaitUntil(() -> webhook.metrics().contains("cause=\"System.gc()\""));

            assertThat(webhook.metric("etcd_admission_")).isZero();
            assertThat(webhook.process().output()).matches("(?s).*serving on [^\n]*\n");
        }
    }

    @Test
    void aJsonLogIsOneObjectPerLineWithTheDenialsFields() throws Exception {
        String review = merged(
                        createReview(cluster("spec: {size: 9, version: hunter2}")),
                        yaml("request: {userInfo: {username: 'a \"b\" {}'}}"))
                .toString();
        try (WebhookProcess webhook = WebhookProcess.startAsInTheImage(List.of("--log-format=json", "--v=4"));
                RawConnection caller = new RawConnection(SocketFactory.getDefault(), webhook.url())) {
            caller.send(RawConnection.head(review.length()) + review).readAnswer();
            webhook.process().awaitUntil(() -> webhook.process().output().contains(Fixtures.UID));
            assertThat(webhook.process().output()).doesNotContain("hunter2");
            assertThat(webhook.process().output().lines().map(Fixtures::json))
                    .allMatch(line -> line.has("@timestamp") && line.has("level") && line.has("message"))
                    .filteredOn(line -> line.has("uid"))
                    .singleElement()
                    .satisfies(line -> assertThat(merged(line, yaml("""
                            {result: denied, hook: validating, uid: %s, user: 'a "b" {}', operation: CREATE,
                             namespace: prod, name: orders, rules: [size-range, version-format]}
                            """.formatted(Fixtures.UID))))
                            .isEqualTo(line));
        }
    }

    private static void assertFailsToStart(List<String> flags, int exitCode, String message) throws Exception {
        Child.Result result = Child.run(WebhookProcess.command(flags), "");
        assertThat(result.output())
                .startsWith("etcd-admission: ")
                .contains(message)
                .hasLineCount(1);
        assertThat(result.exitCode()).isEqualTo(exitCode);
    }
}
