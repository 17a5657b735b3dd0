package io.etcdadmission.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class LogQueueTest {
    private static final byte[] LINE = ("x".repeat(1023) + "\n").getBytes(StandardCharsets.UTF_8);

    @Test
    void whatDoesNotFitIsCountedAndTheRestArrivesWholeOnceTheReaderIsBack() {
        CompletableFuture<Void> reader = new CompletableFuture<>();
        ByteArrayOutputStream read = new ByteArrayOutputStream();
        LogQueue queue = new LogQueue(new OutputStream() {
            @Override
            public void write(int oneByte) {
                reader.join();
                read.write(oneByte);
            }
        });
        for (int i = 0; i < 1030; i++) {
            queue.write(LINE, 0, LINE.length);
        }
        queue.close();
        assertThat(queue.dropped()).isEqualTo(6);

        reader.complete(null);

        await().until(() -> read.size() == 1024 * LINE.length);
        queue.write(LINE, 0, LINE.length);
        await().until(() -> read.size() == 1025 * LINE.length);
    }

    @Test
    void aLineThatAClosedPipeRefusesCountsAsDropped() throws IOException {
        OutputStream closed = OutputStream.nullOutputStream();
        closed.close();
        LogQueue queue = new LogQueue(closed);
        queue.write(LINE, 0, LINE.length);
        await().untilAsserted(() -> assertThat(queue.dropped()).isEqualTo(1));
    }
}
