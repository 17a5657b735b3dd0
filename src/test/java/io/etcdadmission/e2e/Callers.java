package io.etcdadmission.e2e;

import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.function.Executable;

/** Makes calls one after another, each kind on its own thread, and keeps every failure. */
final class Callers implements AutoCloseable {
    private static final int MOST_CALLS_PER_THREAD = 100_000;

    private final List<Thread> threads = new ArrayList<>();
    private final List<AtomicInteger> counts = new ArrayList<>();
    private final List<Throwable> failures = new CopyOnWriteArrayList<>();
    private volatile boolean stopped;

    void start(Executable call) {
        AtomicInteger count = new AtomicInteger();
        Thread thread = new Thread(() -> {
            while (!stopped && count.getAndIncrement() < MOST_CALLS_PER_THREAD) {
                try {
                    call.execute();
                } catch (Throwable failure) {
                    failures.add(failure);
                }
            }
        });
        counts.add(count);
        threads.add(thread);
        thread.start();
    }

    /** Returns when every thread has made more calls, which shows that the present state has been tried. */
    void awaitMoreCalls() {
        for (AtomicInteger count : counts) {
            int target = count.get() + 10;
            await().atMost(Duration.ofMinutes(1)).until(() -> count.get() > target);
        }
    }

    int calls() {
        return counts.stream().mapToInt(AtomicInteger::get).sum();
    }

    List<Throwable> failures() {
        return failures;
    }

    @Override
    public void close() {
        stopped = true;
        await().atMost(Duration.ofMinutes(1)).until(() -> threads.stream().noneMatch(Thread::isAlive));
    }
}
