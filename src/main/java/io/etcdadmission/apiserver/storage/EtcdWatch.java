package io.etcdadmission.apiserver.storage;

import io.etcd.jetcd.ByteSequence;
import io.etcd.jetcd.KeyValue;
import io.etcd.jetcd.Watch;
import io.etcd.jetcd.common.exception.ClosedClientException;
import io.etcd.jetcd.common.exception.CompactedException;
import io.etcd.jetcd.options.WatchOption;
import io.etcd.jetcd.watch.WatchEvent;
import io.etcd.jetcd.watch.WatchResponse;
import io.etcdadmission.apiserver.ApiError;
import io.etcdadmission.apiserver.Changes;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One watch in etcd. It queues the changes that jetcd pushes, so that the caller can read them at its own pace. */
final class EtcdWatch implements Changes<Store.Entry> {
    private final EtcdConnection etcd;
    private final ByteSequence prefix;
    private final Function<KeyValue, Store.Entry> entryOf;
    private final long revisionAtStart;
    private long seen;
    private Feed feed;

    EtcdWatch(
            EtcdConnection etcd,
            ByteSequence prefix,
            Function<KeyValue, Store.Entry> entryOf,
            long afterRevision,
            long revisionAtStart) {
        this.etcd = etcd;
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

    /** One stream from etcd. It stops at its first error, as jetcd can skip changes when it resumes by itself. */
    private final class Feed implements Watch.Listener {
        private final long afterRevision;
        private final CompletableFuture<Watch.Watcher> stream = new CompletableFuture<>();
        private Backlog queue = new Backlog();
        private @Nullable ApiError failure;
        private boolean isStopped;
        private long progress;

        Feed(long afterRevision) {
            this.afterRevision = afterRevision;
        }

        Feed open() {
            WatchOption option = WatchOption.builder()
                    .isPrefix(true)
                    // Start one revision early, or etcd would hide a deletion at the revision it compacted to.
                    .withRevision(afterRevision)
                    // Use etcd's timer: in older releases, the answer to a progress request can overtake changes.
                    .withProgressNotify(true)
                    .withPrevKV(true)
                    .withRequireLeader(true)
                    .build();
            try {
                stream.complete(etcd.watches().watch(prefix, option, this));
            } catch (ClosedClientException e) {
                throw EtcdConnection.unavailable(e);
            }
            return this;
        }

        @Override
        public synchronized void onNext(WatchResponse response) {
            if (!isStopped && response.isProgressNotify()) {
                progress = response.getHeader().getRevision();
            }
            long revision = afterRevision;
            for (WatchEvent event : response.getEvents()) {
                if (event.getKeyValue().getModRevision() > revision) {
                    stopIfOverfull(revision);
                    revision = event.getKeyValue().getModRevision();
                }
                if (!isStopped && revision > afterRevision) {
                    add(event);
                }
            }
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
        public void onError(Throwable error) {
            fail(
                    error instanceof CompactedException
                            ? ApiError.expired(afterRevision)
                            : EtcdConnection.unavailable(error));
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
            // Close on another thread, as jetcd calls this listener while it holds the lock that closing takes.
            var unused = stream.thenAcceptAsync(Watch.Watcher::close);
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
