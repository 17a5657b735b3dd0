package io.etcdadmission.apiserver.routing;

import io.etcdadmission.apiserver.ApiError;
import io.etcdadmission.apiserver.ApiObject;
import io.etcdadmission.apiserver.Changes;
import io.etcdadmission.apiserver.Handler;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Serves watches. Each has a thread but no queue: it asks for the next change after writing the previous one. */
public final class Watches implements AutoCloseable {
    public static final int MAX_OPEN = 128;

    private static final Duration LONGEST = Duration.ofHours(1);
    private static final Duration POLL = Duration.ofMillis(250);
    private static final Duration BETWEEN_BOOKMARKS = Duration.ofSeconds(10);

    private final BooleanSupplier areCrowded;
    private final WatchMemory memory = new WatchMemory();
    private volatile boolean isClosed;

    public Watches(BooleanSupplier areCrowded) {
        this.areCrowded = areCrowded;
    }

    <T extends ApiObject> void serve(Operation<T> operation, Handler.Watcher<T> watcher) {
        WatchEvents<T> events = new WatchEvents<>(operation, memory);
        long seconds = operation.query().number("timeoutSeconds");
        Instant end =
                Instant.now().plusSeconds(seconds > 0 ? Math.min(seconds, LONGEST.toSeconds()) : LONGEST.toSeconds());
        try {
            try {
                follow(operation, watcher, start(operation, watcher, events), events, end);
            } catch (ApiError e) {
                // Clients expect a 410 as an ERROR event, not as the HTTP status.
                if (!events.haveBegun() && e.code() != HttpServletResponse.SC_GONE) {
                    throw e;
                }
                events.fail(e);
            }
        } catch (IOException callerLeftOrStalled) {
            // Nothing is left to do.
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Sends the initial events, if any are due, and returns the version to go on from. */
    private <T extends ApiObject> long start(Operation<T> operation, Handler.Watcher<T> watcher, WatchEvents<T> events)
            throws IOException {
        Query query = operation.query();
        long wanted = query.version();
        boolean isStated = !query.get("sendInitialEvents").isEmpty();
        if (!query.get("resourceVersionMatch").equals(isStated ? "NotOlderThan" : "")) {
            throw ApiError.invalid(
                    "resourceVersionMatch",
                    "a watch needs the value NotOlderThan here together with sendInitialEvents; set both or neither");
        }
        boolean sendsAll = isStated ? query.isSet("sendInitialEvents") : wanted == 0;
        if (!sendsAll && wanted > 0) {
            return wanted;
        }
        Handler.Listing<T> listing = memory.inTurn(() -> watcher.list(operation.call(), ""));
        try (Stream<T> objects = listing.objects()) {
            long version = Long.parseLong(listing.resourceVersion());
            if (wanted > version) {
                throw ApiError.futureVersion(wanted, version);
            }
            if (sendsAll) {
                events.send(objects.map(object -> new Changes.Change<>(version, null, object)));
            }
            if (isStated && sendsAll && query.isSet("allowWatchBookmarks")) {
                events.bookmark(version, Map.of("k8s.io/initial-events-end", "true"));
            }
            return version;
        }
    }

    private <T extends ApiObject> void follow(
            Operation<T> operation, Handler.Watcher<T> watcher, long afterVersion, WatchEvents<T> events, Instant end)
            throws IOException, InterruptedException {
        try (Changes<T> changes = watcher.watch(operation.call(), afterVersion)) {
            events.begin();

            Instant nextBookmark = Instant.now().plus(BETWEEN_BOOKMARKS);
            while (!isClosed && Instant.now().isBefore(end)) {
                Optional<Supplier<Changes.Change<T>>> change = changes.nextLazily(POLL);
                if (change.isPresent()) {
                    events.send(change.stream().map(Supplier::get));
                }
                if (operation.query().isSet("allowWatchBookmarks")
                        && Instant.now().isAfter(nextBookmark)) {
                    events.bookmark(changes.reached(), Map.of());
                    nextBookmark = Instant.now().plus(BETWEEN_BOOKMARKS);
                } else if (areCrowded.getAsBoolean()) {
                    events.probe();
                }
            }
        }
    }

    /** Ends every watch, because a stopping server would otherwise wait for them. */
    @Override
    public void close() {
        isClosed = true;
    }
}
