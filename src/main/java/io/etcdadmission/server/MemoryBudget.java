package io.etcdadmission.server;

import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** An amount of memory that requests take turns with. */
final class MemoryBudget {
    /** Thrown when not enough memory became free before the deadline. */
    static final class Exhausted extends Exception {
        Exhausted() {
            super(null, null, false, false);
        }
    }

    interface Share extends AutoCloseable {
        @Override
        void close();
    }

    // The semaphore is not fair, so that small requests can overtake a large one that is waiting.
    private final Semaphore kibibytes;

    MemoryBudget(long bytes) {
        kibibytes = new Semaphore(toKibibytes(bytes));
    }

    /** Waits for a share until the deadline, which is on the clock of {@link System#nanoTime}. */
    Share take(long bytes, long deadline) throws Exhausted {
        int permits = toKibibytes(bytes);
        try {
            if (kibibytes.tryAcquire(permits, deadline - System.nanoTime(), TimeUnit.NANOSECONDS)) {
                return () -> kibibytes.release(permits);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        throw new Exhausted();
    }

    /** Takes a second share and returns both as one. If the wait for the second fails, the first is released. */
    Share takeBeside(Share first, long bytes, long deadline) throws Exhausted {
        try {
            Share second = take(bytes, deadline);
            return () -> {
                second.close();
                first.close();
            };
        } catch (Exhausted e) {
            first.close();
            throw e;
        }
    }

    boolean isAwaited() {
        return kibibytes.hasQueuedThreads();
    }

    private static int toKibibytes(long bytes) {
        return (int) Math.min(Integer.MAX_VALUE, -Math.floorDiv(-bytes, 1024));
    }
}
