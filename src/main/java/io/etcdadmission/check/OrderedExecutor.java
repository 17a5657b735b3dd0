package io.etcdadmission.check;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Does work on every core, but hands over the results on the caller's thread, in the order of the calls. */
final class OrderedExecutor implements AutoCloseable {
    private static final int CORES = Runtime.getRuntime().availableProcessors();
    // Bounds the memory of the work that waits.
    private static final int MOST_WAITING = 64;

    private final ExecutorService workers = Executors.newFixedThreadPool(Math.min(CORES, MOST_WAITING));
    private final Queue<CompletableFuture<Runnable>> waiting = new ArrayDeque<>();

    /** The work runs on another thread, and returns what is then to be done with its result. */
    void add(Supplier<Runnable> work) {
        waiting.add(CompletableFuture.supplyAsync(work, workers));
        if (waiting.size() >= MOST_WAITING) {
            // Handing over half at once spares the threads from waking each other for every result.
            finishAllBut(MOST_WAITING / 2);
        }
    }

    /** Hands over every result so far. */
    void finish() {
        finishAllBut(0);
    }

    private void finishAllBut(int count) {
        while (waiting.size() > count) {
            try {
                waiting.remove().join().run();
            } catch (CompletionException e) {
                waiting.clear();
                throw ExceptionUtils.<RuntimeException>asRuntimeException(requireNonNull(e.getCause()));
            }
        }
    }

    @Override
    public void close() {
        try {
            finish();
        } finally {
            workers.shutdownNow();
        }
    }
}
