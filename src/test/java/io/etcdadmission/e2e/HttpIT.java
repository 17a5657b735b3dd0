package io.etcdadmission.e2e;

import static io.etcdadmission.Fixtures.cluster;
import static io.etcdadmission.Fixtures.createReview;
import static io.etcdadmission.Fixtures.json;
import static io.etcdadmission.Fixtures.updateReview;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.InputStreamReader;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What only a real server shows: bytes on the wire, the second port, and memory. */
@Timeout(120)
class HttpIT {
    private static final int LIMIT = 7 * 1024 * 1024;
    private static final String SOUND = createReview(cluster("{}")).toString();
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    @AutoClose
    private static WebhookProcess webhook;

    @BeforeAll
    static void start() throws Exception {
        webhook = WebhookProcess.start(List.of("--v=10"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"/healthz", "/livez", "/readyz"})
    void isHealthy(String path) throws Exception {
        HttpResponse<String> response = get(webhook.url().resolve(path));
        assertThat(response.statusCode()).isEqualTo(200);
        assertThat(response.body()).isEqualTo("ok");
    }

    @Test
    void tellsItsVersion() throws Exception {
        String version = json(get(webhook.url().resolve("/version")).body())
                .get("gitVersion")
                .asText();
        assertThat(Child.run(WebhookProcess.command(List.of("--version")), "").succeeded())
                .isEqualToIgnoringNewLines("etcd-admission " + version.substring(1));
    }

    @Test
    void metricsHaveAPortToThemselves() throws Exception {
        assertThat(get(webhook.metricsUrl().resolve("/metrics")).body()).contains("jvm_memory_used_bytes");
        assertThat(get(webhook.url().resolve("/metrics")).statusCode()).isEqualTo(404);
        assertThat(get(webhook.metricsUrl().resolve("/validating-etcd")).statusCode())
                .isEqualTo(404);
        assertThat(get(webhook.metricsUrl().resolve("/env")).statusCode()).isEqualTo(404);
    }

    @Test
    void errorsAreOneLineOfText() throws Exception {
        assertError(
                post(BodyPublishers.ofString("{\"kind\":")).join(),
                400,
                "the JSON is malformed or truncated at line 1");
        assertError(post(BodyPublishers.noBody()).join(), 400, "the body is empty");
        assertError(get(webhook.url().resolve("/mutating-etcd")), 405, "GET is not allowed; POST an AdmissionReview");
        assertError(get(webhook.url().resolve("/nowhere")), 404, "/nowhere");
        HttpRequest form = request()
                .setHeader("Content-Type", "text/plain")
                .POST(BodyPublishers.ofString(SOUND))
                .build();
        assertError(HTTP.send(form, BodyHandlers.ofString()), 415, "send Content-Type: application/json");
    }

    @Test
    void theLimitIsSevenMebibytesDeclaredOrChunked() {
        byte[] largest = padded(LIMIT);
        byte[] excess = padded(LIMIT + 1);
        assertThat(post(BodyPublishers.ofByteArray(largest)).join().statusCode())
                .isEqualTo(200);
        assertThat(post(chunked(largest)).join().statusCode()).isEqualTo(200);
        assertError(post(BodyPublishers.ofByteArray(excess)).join(), 413, "larger than 7 MiB");
        assertError(post(chunked(excess)).join(), 413, "larger than 7 MiB");
        assertError(post(chunked(padded(3 * LIMIT))).join(), 413, "larger than 7 MiB");
    }

    @Test
    void aDeclaredExcessIsRefusedBeforeItIsSent() throws Exception {
        assertThat(statusLine("Content-Length: 9999999999\r\nExpect: 100-continue\r\n\r\n"))
                .startsWith("HTTP/1.1 413");
    }

    @Test
    void aBrokenUploadIsTheClientsError() throws Exception {
        assertThat(statusLine("Transfer-Encoding: chunked\r\n\r\nnot a chunk\r\n"))
                .startsWith("HTTP/1.1 400");
        assertThat(statusLine("Content-Length: 100\r\n\r\n{")).startsWith("HTTP/1.1 400");
        assertThat(webhook.process().output()).doesNotContain("\tat ");
    }

    @Test
    void bodiesAreNotLoggedAtAnyVerbosity() {
        String secret = "spec: {size: %d, template: {env: [{name: PASSWORD, value: hunter2}]}}";
        post(BodyPublishers.ofString(createReview(cluster(secret.formatted(3))).toString()))
                .join();
        post(BodyPublishers.ofString(createReview(cluster(secret.formatted(9))).toString()))
                .join();
        post(BodyPublishers.ofString("{\"a\": hunter2}")).join();
        assertThat(webhook.process().output())
                .contains("admitted hook=", "denied hook=")
                .doesNotContain("hunter2");
    }

    // Each is half of a 3 MB update, or as much as the limits let through.
    static Stream<Arguments> largeTemplates() {
        return Stream.of(
                arguments("one long string", "\"annotations\":{\"a\":\"" + "x".repeat(1_500_000) + "\"}"),
                arguments(
                        "env entries",
                        "\"env\":[" + entries(50_000, i -> "{\"name\":\"V" + i + "\",\"value\":\"x\"}") + "]"),
                arguments("labels", "\"labels\":{" + entries(120_000, i -> "\"" + i + "\":\"x\"") + "}"),
                arguments("short strings", "\"extraArgs\":[" + entries(375_000, i -> "\"a\"") + "]"),
                arguments("small objects", "\"env\":[" + entries(64_000, i -> "{\"a\":1}") + "]"),
                arguments("unknown fields", "\"affinity\":{\"x\":[" + entries(99_000, i -> "{\"a\":{}}") + "]}"),
                arguments(
                        "unknown flags",
                        "\"extraArgs\":[" + entries(200_000, i -> "\"a" + Integer.toString(i, 36) + "\"") + "]"),
                arguments("variables", "\"env\":[" + entries(64_000, i -> "{\"name\":\"ETCD_" + i + "\"}") + "]"),
                arguments(
                        "long lists in flags",
                        "\"extraArgs\":[\"log-outputs=" + entries(250_000, Integer::toString) + "\"]"),
                arguments("stored faults", "\"extraArgs\":[" + entries(230_000, Integer::toString) + "]"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("largeTemplates")
    void eightLargeReviewsAtOnceFitASmallHeap(String shape, String members) {
        JsonNode object = cluster("{}");
        String review =
                updateReview(object, object).toString().replace("\"template\":{", "\"template\":{" + members + ",");
        List<CompletableFuture<HttpResponse<String>>> calls = Stream.generate(
                        () -> post(BodyPublishers.ofString(review)))
                .limit(8)
                .toList();

        assertThat(post(BodyPublishers.ofString(SOUND)).join().statusCode()).isEqualTo(200);
        assertThat(calls.stream().map(CompletableFuture::join))
                .filteredOn(response -> response.statusCode() != 429)
                .isNotEmpty()
                .allSatisfy(response -> assertThat(response.body()).contains("\"allowed\":true"));
        assertThat(webhook.process().output()).doesNotContain("OutOfMemoryError");
    }

    private static String entries(int count, IntFunction<String> entry) {
        return IntStream.range(0, count).mapToObj(entry).collect(joining(","));
    }

    private static byte[] padded(int size) {
        return (SOUND + " ".repeat(size - SOUND.length())).getBytes(StandardCharsets.UTF_8);
    }

    private static BodyPublisher chunked(byte[] body) {
        return BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(body));
    }

    private static String statusLine(String restOfRequest) throws Exception {
        try (Socket socket = new Socket(webhook.url().getHost(), webhook.url().getPort())) {
            String start = "POST /validating-etcd HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n";
            socket.getOutputStream().write((start + restOfRequest).getBytes(StandardCharsets.US_ASCII));
            socket.shutdownOutput();
            return new BufferedReader(new InputStreamReader(socket.getInputStream(), StandardCharsets.US_ASCII))
                    .readLine();
        }
    }

    private static void assertError(HttpResponse<String> response, int status, String cause) {
        assertThat(response.statusCode()).isEqualTo(status);
        assertThat(response.headers().firstValue("Content-Type")).contains("text/plain;charset=UTF-8");
        assertThat(response.body()).contains(cause).hasLineCount(1);
    }

    private static HttpRequest.Builder request() {
        return HttpRequest.newBuilder(webhook.url().resolve("/validating-etcd"))
                .header("Content-Type", "application/json");
    }

    private static CompletableFuture<HttpResponse<String>> post(BodyPublisher body) {
        return HTTP.sendAsync(request().POST(body).build(), BodyHandlers.ofString());
    }

    private static HttpResponse<String> get(URI url) throws Exception {
        return HTTP.send(HttpRequest.newBuilder(url).build(), BodyHandlers.ofString());
    }
}
