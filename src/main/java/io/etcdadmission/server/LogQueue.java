package io.etcdadmission.server;

import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** Hands log lines to a thread of their own, and drops those that it has no room for. One write is one line. */
final class LogQueue extends OutputStream {
    private static final int MAX_BYTES = 1024 * 1024;
    private static final Duration PATIENCE_AT_EXIT = Duration.ofSeconds(1);

    private final OutputStream target;
    private final BlockingQueue<byte[]> lines = new LinkedBlockingQueue<>();
    private final Semaphore room = new Semaphore(MAX_BYTES);
    private final AtomicLong dropped = new AtomicLong();

    LogQueue(OutputStream target) {
        this.target = target;
        Thread writer = new Thread(this::drain, "log-writer");
        writer.setDaemon(true);
        writer.start();
    }

    long dropped() {
        return dropped.get();
    }

    @Override
    public void write(int oneByte) {
        write(new byte[] {(byte) oneByte}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        if (room.tryAcquire(length)) {
            lines.add(Arrays.copyOfRange(bytes, offset, offset + length));
        } else {
            dropped.incrementAndGet();
        }
    }

    /** Waits briefly for the last lines to be written, so a reader that has stopped cannot block the exit. */
    @Override
    public void close() {
        try {
            if (room.tryAcquire(MAX_BYTES, PATIENCE_AT_EXIT.toMillis(), TimeUnit.MILLISECONDS)) {
                room.release(MAX_BYTES);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void drain() {
        try {
            while (true) {
                pass(lines.take());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void pass(byte[] line) {
        try {
            target.write(line);
        } catch (IOException readerIsGone) {
            dropped.incrementAndGet();
        } finally {
            room.release(line.length);
        }
    }
}
