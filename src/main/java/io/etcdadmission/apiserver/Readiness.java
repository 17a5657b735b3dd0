package io.etcdadmission.apiserver;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs the post-start hooks side by side. The server is ready once all have ended, and never if one fails. */
final class Readiness {
    private static final Logger LOG = LoggerFactory.getLogger(Readiness.class);

    private final Set<String> unfinished = new ConcurrentSkipListSet<>();
    private final Set<String> failed = new ConcurrentSkipListSet<>();
    private final CountDownLatch ended;
    private final List<Thread> threads = new ArrayList<>();

    Readiness(Map<String, PostStartHook> hooks) {
        unfinished.addAll(hooks.keySet());
        ended = new CountDownLatch(hooks.size());
        hooks.forEach((name, hook) -> threads.add(new Thread(() -> run(name, hook), "hook-" + name)));
        threads.forEach(thread -> thread.setDaemon(true));
    }

    void start() {
        threads.forEach(Thread::start);
    }

    private void run(String name, PostStartHook hook) {
        try {
            hook.run();
            unfinished.remove(name);
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
        } catch (Exception e) {
            failed.add(name);
            LOG.error("the post-start hook {} failed", name, e);
        } finally {
            ended.countDown();
        }
    }

    boolean await(Duration patience) throws InterruptedException {
        return ended.await(patience.toMillis(), TimeUnit.MILLISECONDS) && unfinished.isEmpty();
    }

    void require() {
        if (!failed.isEmpty()) {
            throw ApiError.unavailable(
                    "the post-start hook " + String.join(" and ", failed) + " failed; see the server's log");
        }
        String awaited = String.join(" and ", unfinished);
        if (!awaited.isEmpty()) {
            throw ApiError.unavailable("the server is starting, and waits for " + awaited + "; try again")
                    .passing();
        }
    }

    void close() {
        threads.forEach(Thread::interrupt);
    }
}
