package io.etcdadmission.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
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
        assertFailsToStart(mismatched.flags(), 1, "matches none of the certificates");
    }

    @Test
    void aCertificateInPlaceOfTheKeyIsOneLine() throws Exception {
        Path certificate = TestCertificate.writeTo(folder).certificate();
        assertFailsToStart(
                new TestCertificate(certificate, certificate).flags(), 2, "holds no unencrypted PEM private key");
    }

    @Test
    void afterSigtermItGoesUnreadyButKeepsServingThenExits() throws Exception {
        TestCertificate certificate = TestCertificate.writeTo(folder.resolve("odd name #1 100%"));
        List<String> flags = new ArrayList<>(certificate.flags());
        flags.add("--shutdown-delay=5s");
        HttpClient https = HttpClient.newBuilder()
                .sslContext(certificate.trustingContext())
                .build();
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

    private static void assertFailsToStart(List<String> flags, int exitCode, String message) throws Exception {
        Child.Result result = Child.run(WebhookProcess.command(flags), "");
        assertThat(result.output())
                .startsWith("etcd-admission: ")
                .contains(message)
                .hasLineCount(1);
        assertThat(result.exitCode()).isEqualTo(exitCode);
    }
}
