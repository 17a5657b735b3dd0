package io.etcdadmission.apiserver.storage;

import io.etcd.jetcd.ByteSequence;
import io.etcd.jetcd.KeyValue;
import io.etcd.jetcd.Watch;
import io.etcd.jetcd.common.exception.CompactedException;
import io.etcd.jetcd.watch.WatchEvent;
import io.etcd.jetcd.watch.WatchResponse;
import io.etcdadmission.apiserver.ApiError;
import io.etcdadmission.apiserver.Changes;
import io.etcdadmission.etcd.Change;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One watch in etcd. It queues the changes that jetcd pushes, so that the caller can read them at its own pace. */
final class EtcdWatch implements Changes<Store.Entry> {
    private final EtcdStreams streams;
    private final ByteSequence prefix;
    private final Function<KeyValue, Store.Entry> entryOf;
    private final long revisionAtStart;
    private long seen;
    private Feed feed;

    EtcdWatch(
            EtcdStreams streams,
            ByteSequence prefix,
            Function<KeyValue, Store.Entry> entryOf,
            long afterRevision,
            long revisionAtStart) {
        this.streams = streams;
        this.prefix = prefix;
        this.entryOf = entryOf;
        this.revisionAtStart = revisionAtStart;
        seen = afterRevision;
        feed = new Feed(afterRevision).open();
    }

    @Override
    public Optional<Change<Store.Entry>> next(Duration patience) throws InterruptedException {
        if (feed.isSpent()) {
            feed = new Feed(seen).open();
        }
        Optional<Change<Store.Entry>> change = feed.take(patience);
        seen = change.map(Change::version).orElseGet(() -> Math.max(seen, feed.progress()));
        return change;
    }

    @Override
    public long reached() {
        return seen;
    }

    @Override
    public void close() {
        feed.stop();
    }

    /** One subscription to a stream from etcd. It stops at its first error. */
    private final class Feed implements Watch.Listener {
        private final long afterRevision;

        private Backlog queue = new Backlog();
        private @Nullable ApiError failure;
        private boolean isStopped;
        private long progress;
        // A shared stream may repeat the changes up to this revision.
        private long queued;

        Feed(long afterRevision) {
            this.afterRevision = afterRevision;
            queued = afterRevision;
        }

        Feed open() {
            streams.subscribe(prefix, afterRevision, this);
            return this;
        }

        @Override
        public synchronized void onNext(WatchResponse response) {
            if (!isStopped && response.isProgressNotify()) {
                progress = response.getHeader().getRevision();
            }
            long revision = queued;
            for (WatchEvent event : response.getEvents()) {
                if (event.getKeyValue().getModRevision() > revision) {
                    stopIfOverfull(revision);
                    revision = event.getKeyValue().getModRevision();
                }
                if (!isStopped && revision > queued) {
                    add(event);
                }
            }
            queued = revision;
            stopIfOverfull(revision);
            notifyAll();
        }

        private void add(WatchEvent event) {
            KeyValue written = event.getKeyValue();
            boolean isDeletion = event.getEventType() == WatchEvent.EventType.DELETE;
            boolean isCreation = !isDeletion && written.getVersion() == 1;
            if (!isCreation && event.getPrevKV().getModRevision() == 0) {
                // The previous value has been compacted, and selectors need it.
                fail(ApiError.expired(afterRevision));
                return;
            }
            queue.add(new Change<>(
                    written.getModRevision(),
                    isCreation ? null : entryOf.apply(event.getPrevKV()),
                    isDeletion ? null : entryOf.apply(written)));
        }

        // Called only between revisions, because the next feed can resume only after a whole revision.
        private void stopIfOverfull(long revision) {
            if (isStopped || !queue.isOverfull()) {
                return;
            }
            if (revision > revisionAtStart) {
                queue = new Backlog();
                fail(ApiError.expired(afterRevision));
            } else {
                // Past changes arrive faster than callers read. A new feed gets the rest once the queue is empty.
                stop();
            }
        }

        @Override
        public synchronized void onError(Throwable error) {
            if (!(error instanceof CompactedException compacted)) {
                fail(EtcdConnection.unavailable(error));
            } else if (compacted.getCompactedRevision() > queued) {
                fail(ApiError.expired(afterRevision));
            } else {
                // The shared stream began earlier than this feed needs, so the next feed will do.
                stop();
            }
        }

        @Override
        public void onCompleted() {
            fail(ApiError.unavailable("the connection to etcd has ended; watch again"));
        }

        private synchronized void fail(ApiError error) {
            if (!isStopped) {
                failure = error;
                stop();
            }
        }

        synchronized void stop() {
            isStopped = true;
            notifyAll();
            // Leave on another thread, as the streams call this listener while they hold the lock that leaving takes.
            var unused = CompletableFuture.runAsync(() -> streams.unsubscribe(this));
        }

        /** Returns a revision up to which every change has been taken, or 0. */
        synchronized long progress() {
            return queue.isEmpty() ? progress : 0;
        }

        synchronized boolean isSpent() {
            return isStopped && failure == null && queue.isEmpty();
        }

        synchronized Optional<Change<Store.Entry>> take(Duration patience) throws InterruptedException {
            long deadline = System.nanoTime() + patience.toNanos();
            while (queue.isEmpty() && !isStopped && deadline - System.nanoTime() > 0) {
                TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
            }
            if (queue.isEmpty() && failure != null) {
                throw failure;
            }
            return queue.isEmpty() ? Optional.empty() : Optional.of(queue.removeOldest());
        }
    }
}
