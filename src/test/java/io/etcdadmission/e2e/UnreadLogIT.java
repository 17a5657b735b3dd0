package io.etcdadmission.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.Fixtures;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

/** The process, while nobody reads its standard output. */
class UnreadLogIT {
    // With their long names, several times what the pipe and the queue hold together.
    private static final int DENIALS = 4_000;

    @Test
    void reviewsAreAnsweredLinesAreDroppedAndSigtermStopsIt() throws Exception {
        int port = Ports.free();
        int metricsPort = Ports.free();
        Process process = new ProcessBuilder(
                        WebhookProcess.command(List.of("--port=" + port, "--metrics-port=" + metricsPort)))
                .redirectErrorStream(true)
                .start();
        try {
            HttpClient http = HttpClient.newHttpClient();
            await().atMost(Child.PATIENCE)
                    .ignoreExceptions()
                    .until(() -> get(http, port, "/readyz").statusCode() == 200);
            String name = "x".repeat(120);
            ObjectNode review = Fixtures.createReview(Fixtures.cluster("spec: {size: 9}"));
            review.withObject("/request")
                    .put("uid", name)
                    .put("name", name)
                    .put("namespace", name)
                    .withObject("/userInfo")
                    .put("username", name);
            HttpRequest denied = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + "/validating-etcd"))
                    .header("Content-Type", "application/json")
                    .timeout(Child.PATIENCE)
                    .POST(HttpRequest.BodyPublishers.ofString(review.toString()))
                    .build();
            for (int i = 0; i < DENIALS; i++) {
                assertThat(http.send(denied, HttpResponse.BodyHandlers.ofString())
                                .body())
                        .contains("[size-range]");
            }
            assertThat(get(http, metricsPort, "/metrics").body())
                    .containsPattern("(?m)^etcd_admission_log_lines_dropped_total [1-9]");

            // Process.destroy would also close the pipe.
            process.toHandle().destroy();

            assertThat(process.waitFor(Child.PATIENCE.toSeconds(), TimeUnit.SECONDS))
                    .isTrue();
            assertThat(process.exitValue()).isEqualTo(128 + 15);
        } finally {
            process.destroyForcibly();
        }
    }

    private static HttpResponse<String> get(HttpClient http, int port, String path) throws Exception {
        return http.send(
                HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
    }
}
