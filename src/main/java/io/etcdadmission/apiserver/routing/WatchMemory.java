package io.etcdadmission.apiserver.routing;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import java.io.IOException;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.apache.commons.io.function.IOSupplier;

/**
 * Keeps the memory for an event the same however many watch it. A decoded object can be a hundred times as large as its
 * JSON, so watchers take turns to decode, and those that then write equal lines share one copy.
 */
final class WatchMemory {
    private final Lock turn = new ReentrantLock(true);
    private final Cache<HashCode, byte[]> lines =
            Caffeine.newBuilder().weakValues().executor(Runnable::run).build();

    /** The work must not write to a caller, who could stall every other watch. */
    <R> R inTurn(IOSupplier<R> work) throws IOException {
        turn.lock();
        try {
            return work.get();
        } finally {
            turn.unlock();
        }
    }

    /** The copy is shared for as long as anyone holds it. */
    byte[] shared(byte[] line) {
        return lines.get(Hashing.sha256().hashBytes(line), hash -> line);
    }
}
