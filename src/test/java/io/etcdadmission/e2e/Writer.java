package io.etcdadmission.e2e;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;

/** A client that keeps writing new keys through a Service, and remembers each write that etcd has acknowledged. */
final class Writer implements AutoCloseable {
    private final Callers callers = new Callers();
    private final Queue<String> acknowledged = new ConcurrentLinkedQueue<>();
    private final AtomicInteger count = new AtomicInteger();
    private final HttpClient client = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(Duration.ofSeconds(2))
            .build();
    private final URI put;

    Writer(String address) {
        put = URI.create("http://" + address + ":2379/v3/kv/put");
        callers.start(this::write);
    }

    private void write() throws InterruptedException {
        String key = "written/" + count.incrementAndGet();
        String body = "{\"key\": \"" + Base64.getEncoder().encodeToString(key.getBytes(StandardCharsets.UTF_8)) + "\"}";
        HttpRequest request = HttpRequest.newBuilder(put)
                .timeout(Duration.ofSeconds(2))
                .POST(HttpRequest.BodyPublishers.ofString(body))
                .build();
        if (client.sendAsync(request, HttpResponse.BodyHandlers.discarding())
                .handle((answer, failure) -> failure == null && answer.statusCode() == 200)
                .join()) {
            acknowledged.add(key);
        }
        Thread.sleep(200);
    }

    /** Waits for one more write to be taken, stops, and gives the keys of all that were. */
    List<String> finish() {
        int before = acknowledged.size();
        PodCluster.patiently().until(() -> acknowledged.size() > before);
        close();
        return List.copyOf(acknowledged);
    }

    @Override
    public void close() {
        callers.close();
    }
}
