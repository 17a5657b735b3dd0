package io.etcdadmission.server;

import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Memory for bodies, taken as their bytes arrive, so that a stalled upload holds only what it has sent. One upload at a
 * time may exceed the budget; otherwise several half-done uploads could wait for each other.
 */
final class UploadBudget {
    private long free;
    private int waiting;
    private @Nullable Upload overdrawn;

    UploadBudget(long bytes) {
        free = bytes;
    }

    Upload open() {
        return new Upload();
    }

    synchronized boolean isAwaited() {
        return waiting > 0;
    }

    final class Upload implements AutoCloseable {
        private long held;

        /**
         * Reserves more bytes, waiting at most until the deadline, which is on the clock of {@link System#nanoTime}.
         */
        void grow(int bytes, long deadline) throws MemoryBudget.Exhausted {
            synchronized (UploadBudget.this) {
                while (free < bytes && overdrawn != null && overdrawn != this) {
                    await(deadline - System.nanoTime());
                }
                if (free < bytes) {
                    overdrawn = this;
                }
                free -= bytes;
                held += bytes;
            }
        }

        private void await(long nanos) throws MemoryBudget.Exhausted {
            if (nanos <= 0) {
                throw new MemoryBudget.Exhausted();
            }
            waiting++;
            try {
                TimeUnit.NANOSECONDS.timedWait(UploadBudget.this, nanos);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new MemoryBudget.Exhausted();
            } finally {
                waiting--;
            }
        }

        @Override
        public void close() {
            if (held == 0) {
                return;
            }
            synchronized (UploadBudget.this) {
                free += held;
                if (overdrawn == this) {
                    overdrawn = null;
                }
                UploadBudget.this.notifyAll();
            }
        }
    }
}
