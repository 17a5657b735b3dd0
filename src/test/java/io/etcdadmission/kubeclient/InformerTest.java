package io.etcdadmission.kubeclient;

import static io.etcdadmission.Fixtures.yaml;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.etcdadmission.Fixtures;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

/** Against a scripted server, for faults that a real one cannot be made to have. */
class InformerTest {
    private static final String STALL = "stall";

    private final BlockingQueue<String> answers = new LinkedBlockingQueue<>();
    private final List<String> queries = new CopyOnWriteArrayList<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final AtomicInteger basis = new AtomicInteger();
    private HttpServer server;
    private ApiClient client;
    private Informer<String> informer;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setExecutor(threads);
        server.createContext("/", this::answer);
        server.start();
        Path kubeconfig = Files.writeString(
                folder.resolve("kubeconfig"), """
                clusters: [{name: a, cluster: {server: "http://127.0.0.1:%d"}}]
                contexts: [{name: a, context: {cluster: a}}]
                current-context: a
                """.formatted(server.getAddress().getPort()));
        client = ApiClient.of(kubeconfig, null, false, Fixtures.MAPPER);
        informer = new Informer<>(
                new ListWatch(
                        client,
                        new ResourcePath("g", "v1", "parts", ""),
                        "",
                        ListWatch.Memory.UNMETERED,
                        Fixtures.MAPPER),
                new Informer.Summaries<>(
                        object -> object.path("spec").asText(), String::length, 10, object -> true, basis::get));
    }

    @AfterEach
    void stop() {
        informer.close();
        client.close();
        threads.shutdownNow();
        server.stop(0);
    }

    private void answer(HttpExchange exchange) throws IOException {
        queries.add(exchange.getRequestURI().getQuery());
        try (exchange) {
            String answer = answers.take();
            exchange.sendResponseHeaders(answer.contains("Forbidden") ? 403 : 200, 0);
            exchange.getResponseBody().write(answer.getBytes(UTF_8));
            exchange.getResponseBody().flush();
            if (answer.equals(STALL)) {
                new CountDownLatch(1).await();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Test
    void itListsAgainWhenWhatTheSummariesRestOnHasChanged() throws Exception {
        answers.add(list("5", part("a", "1")));
        informer.start();
        await().until(() -> queries.size() == 2);
        basis.incrementAndGet();
        answers.addAll(List.of("", list("6", part("a", "2"))));

        await().until(() -> informer.state().resourceVersion().equals("6"));
        assertThat(queries.get(2)).doesNotContain("watch");
    }

    @Test
    void itListsInPagesAndWatchesOnFromTheLastBookmark() throws Exception {
        answers.add(yaml("{items: [%s], metadata: {continue: a/b, resourceVersion: '5'}}".formatted(part("a", "1")))
                .toString());
        answers.add(list("5", part("b", "2")));
        informer.start();
        assertThat(informer.state().byKey()).isEqualTo(Map.of("n/a", "1", "n/b", "2"));

        answers.add(event("MODIFIED", part("a", "3"))
                + event("DELETED", part("b", "2"))
                + event("BOOKMARK", "{metadata: {resourceVersion: '9'}}"));

        await().until(() -> queries.size() == 4);
        assertThat(informer.state().byKey()).isEqualTo(Map.of("n/a", "3"));
        assertThat(queries.get(1)).endsWith("continue=a/b");
        assertThat(queries.get(2)).contains("watch=true").endsWith("resourceVersion=5");
        assertThat(queries.get(3)).contains("watch=true").endsWith("resourceVersion=9");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"{\"type\": \"ERROR\", \"object\": {\"code\": 410}}", "{\"type\": \"ADDED\", \"obj", "<html>"})
    void afterABrokenWatchItListsAgainAndDropsWhatHasGone(String watch) throws Exception {
        answers.addAll(List.of(list("5", part("a", "12345678")), watch, list("8", part("b", "12345678"))));
        informer.start();
        await().until(() -> informer.state().resourceVersion().equals("8"));
        assertThat(informer.state().byKey()).isEqualTo(Map.of("n/b", "12345678"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"{\"kind\": \"Status\", \"reason\": \"Forbidden\"}", "{\"items\": [", "{}", "", "<html>"})
    void aFailedListIsTroubleAndNeverAnEmptyList(String list) throws Exception {
        answers.add(list);
        informer.start();
        assertThat(informer.state().trouble()).isEqualTo(Informer.Trouble.OUT_OF_TOUCH);
        answers.add(list("5"));
        await().until(() -> informer.state().trouble() == null);
    }

    @Test
    void silenceIsTroubleUntilTheServerIsHeardAgain() throws Exception {
        answers.add(list("5", part("a", "1")));
        informer.start();
        await().until(() -> queries.size() == 2);
        Instant later = Instant.now().plusSeconds(40);
        assertThat(informer.stateAt(later.minusSeconds(30)).trouble()).isNull();
        assertThat(informer.stateAt(later).trouble()).isEqualTo(Informer.Trouble.OUT_OF_TOUCH);

        String idleWatch = "";
        answers.add(idleWatch);
        await().until(() -> informer.stateAt(later).trouble() == null);
    }

    @Test
    @ExtendWith(OutputCaptureExtension.class)
    void whereNoWatchLastsItSaysSoAndGoesOnListing(CapturedOutput log) throws Exception {
        for (String version : List.of("5", "6", "7")) {
            answers.addAll(List.of(list(version), "{\"kind\": \"Status\", \"reason\": \"Forbidden\"}"));
        }
        informer.start();
        await().atMost(Duration.ofMinutes(1)).until(() -> log.getAll().contains("as every watch breaks"));
        assertThat(informer.state().resourceVersion()).isEqualTo("7");
        assertThat(informer.state().trouble()).isNull();
    }

    @Test
    void whatDoesNotFitIsDroppedWhole() throws Exception {
        answers.add(list("5", part("a", "123456"), part("b", "123456")));
        informer.start();
        assertThat(informer.state().trouble()).isEqualTo(Informer.Trouble.TOO_LARGE);
        assertThat(informer.state().byKey()).isEmpty();
    }

    @Test
    void anObjectDeeperThanAnyRequestMayBeIsRead() throws Exception {
        answers.add(list("5", part("a", "1"))
                .replace("\"spec\"", "\"deep\":" + "[".repeat(9000) + "]".repeat(9000) + ",\"spec\""));
        informer.start();
        assertThat(informer.state().byKey()).isEqualTo(Map.of("n/a", "1"));
    }

    @Test
    @Timeout(60)
    void readingASilentConnectionEndsAtItsLimit() throws Exception {
        answers.add(STALL);
        try (InputStream body = client.stream("/", Duration.ofMillis(300))) {
            assertThatThrownBy(body::readAllBytes).isInstanceOf(IOException.class);
        }
    }

    private static String part(String name, String spec) {
        return "{metadata: {namespace: 'n', name: %s, resourceVersion: '6'}, spec: '%s'}".formatted(name, spec);
    }

    private static String list(String version, String... items) {
        return yaml("{metadata: {resourceVersion: '%s'}, items: [%s]}".formatted(version, String.join(",", items)))
                .toString();
    }

    private static String event(String type, String object) {
        return yaml("{type: %s, object: %s}".formatted(type, object)) + "\n";
    }
}
