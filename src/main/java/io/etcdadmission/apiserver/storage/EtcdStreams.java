package io.etcdadmission.apiserver.storage;

import io.etcd.jetcd.ByteSequence;
import io.etcd.jetcd.Watch;
import io.etcd.jetcd.common.exception.ClosedClientException;
import io.etcd.jetcd.options.WatchOption;
import io.etcd.jetcd.watch.WatchResponse;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * Lets watchers of one prefix share a stream from etcd. With a stream each, a large change would arrive once for every
 * watcher, all at the same time, and exhaust the memory.
 */
final class EtcdStreams {
    private final EtcdConnection etcd;
    private final List<Shared> streams = new ArrayList<>();

    EtcdStreams(EtcdConnection etcd) {
        this.etcd = etcd;
    }

    /** The listener gets every change after the revision, and may get earlier ones. */
    void subscribe(ByteSequence prefix, long afterRevision, Watch.Listener listener) {
        Shared fresh = new Shared(prefix, afterRevision);
        synchronized (this) {
            Optional<Shared> running = streams.stream()
                    .filter(stream -> stream.prefix.equals(prefix) && stream.delivered <= afterRevision)
                    .max(Comparator.comparingLong(stream -> stream.delivered));
            running.orElse(fresh).listeners.add(listener);
            if (running.isPresent()) {
                return;
            }
            streams.add(fresh);
        }
        // Opening takes a lock that jetcd holds while it calls a listener, so it must happen outside ours.
        fresh.open(afterRevision);
    }

    synchronized void unsubscribe(Watch.Listener listener) {
        for (Shared stream : List.copyOf(streams)) {
            if (stream.listeners.remove(listener) && stream.listeners.isEmpty()) {
                stream.end();
            }
        }
    }

    /** One stream. It ends at its first error, as jetcd can skip changes when it resumes by itself. */
    private final class Shared implements Watch.Listener {
        private final ByteSequence prefix;
        private final List<Watch.Listener> listeners = new ArrayList<>();
        private final CompletableFuture<Watch.Watcher> watcher = new CompletableFuture<>();
        private long delivered;

        Shared(ByteSequence prefix, long afterRevision) {
            this.prefix = prefix;
            delivered = afterRevision;
        }

        void open(long afterRevision) {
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
                watcher.complete(etcd.watches().watch(prefix, option, this));
            } catch (ClosedClientException e) {
                onError(e);
            }
        }

        @Override
        public void onNext(WatchResponse response) {
            synchronized (EtcdStreams.this) {
                listeners.forEach(listener -> listener.onNext(response));
                response.getEvents()
                        .forEach(event -> delivered =
                                Math.max(delivered, event.getKeyValue().getModRevision()));
                streams.stream()
                        .filter(other ->
                                !other.equals(this) && other.prefix.equals(prefix) && other.delivered == delivered)
                        .findFirst()
                        .ifPresent(level -> level.listeners.addAll(end()));
            }
        }

        @Override
        public void onError(Throwable error) {
            end().forEach(listener -> listener.onError(error));
        }

        @Override
        public void onCompleted() {
            end().forEach(Watch.Listener::onCompleted);
        }

        /** Returns the listeners that the stream had. */
        List<Watch.Listener> end() {
            synchronized (EtcdStreams.this) {
                List<Watch.Listener> left = List.copyOf(listeners);
                listeners.clear();
                if (streams.remove(this)) {
                    // Close on another thread, as jetcd calls a listener while it holds the lock that closing takes.
                    var unused = watcher.thenAcceptAsync(Watch.Watcher::close);
                }
                return left;
            }
        }
    }
}
