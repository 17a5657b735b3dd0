package io.etcdadmission.kubeclient;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.text.UserText;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/**
 * Keeps a summary of each object of a resource up to date, on a thread of its own. Unlike client-go's informer, it
 * knows when it has lost touch with the server, so old data is never mistaken for current data.
 */
public final class Informer<T> implements AutoCloseable {
    /** Why the summaries are not current. */
    public enum Trouble {
        LOADING,
        NOT_SERVED,
        TOO_LARGE,
        OUT_OF_TOUCH
    }

    /**
     * What is kept of the objects.
     *
     * @param bytes about how much heap one summary takes
     * @param isWanted which objects get a summary
     * @param basis what the summaries depend on besides their objects; when it changes, they are all made again
     */
    public record Summaries<T>(
            Function<ObjectNode, T> of,
            ToIntFunction<T> bytes,
            long maxBytes,
            Predicate<ObjectNode> isWanted,
            Supplier<?> basis) {}

    /**
     * The summaries, and whether they are current.
     *
     * @param byKey the summaries by {@code namespace/name}, at least as new as {@code resourceVersion}
     * @param since when the trouble began
     */
    public record State<T>(
            NavigableMap<String, T> byKey,
            String resourceVersion,
            @Nullable Trouble trouble,
            Instant since) {}

    private static final Logger LOG = LoggerFactory.getLogger(Informer.class);
    private static final Duration SHORTEST_ROUND = Duration.ofSeconds(1);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(5);
    // Each try costs the API server a whole list.
    private static final Duration PAUSE_WHEN_TOO_LARGE = Duration.ofMinutes(2);

    // The server ends each watch after 30 s, so even an idle one is heard from.
    private static final Duration LONGEST_SILENCE = Duration.ofSeconds(40);
    private static final Duration STEADY_WATCH = Duration.ofSeconds(30);
    private static final List<Integer> SECONDS_AFTER_BROKEN_WATCHES = List.of(0, 0, 2, 4, 8, 20);

    private final ListWatch source;
    private final KeptSummaries<T> kept;
    private final Supplier<?> basis;
    private final CountDownLatch tried = new CountDownLatch(1);
    private final Thread thread;
    private volatile State<T> state;
    private volatile Instant heard = Instant.now();
    private int brokenWatches;

    private String loggedProblem = "";

    public Informer(ListWatch source, Summaries<T> summaries) {
        this.source = source;
        kept = new KeptSummaries<>(summaries);
        basis = summaries.basis();
        state = new State<>(kept.byKey(), "", Trouble.LOADING, Instant.now());
        thread = new Thread(this::run, "informer-" + source.resource());
        thread.setDaemon(true);
    }

    /** Starts the informer, and returns once the first list has succeeded or failed. */
    public void start() throws InterruptedException {
        thread.start();
        tried.await();
    }

    public State<T> state() {
        return stateAt(Instant.now());
    }

    State<T> stateAt(Instant now) {
        State<T> known = state;
        Instant last = heard;
        return known.trouble() == null && now.isAfter(last.plus(LONGEST_SILENCE))
                ? new State<>(kept.byKey(), known.resourceVersion(), Trouble.OUT_OF_TOUCH, last)
                : known;
    }

    private void run() {
        try {
            for (int failures = 0; !thread.isInterrupted(); ) {
                long start = System.nanoTime();
                Object listedOn = basis.get();
                failures = relist() ? 0 : failures + 1;
                tried.countDown();
                if (failures == 0) {
                    follow(listedOn);
                    pace(start);
                } else if (state.trouble() == Trouble.TOO_LARGE) {
                    Thread.sleep(PAUSE_WHEN_TOO_LARGE.toMillis());
                } else {
                    Thread.sleep(Math.min(failures * 500L, LONGEST_PAUSE.toMillis()));
                }
            }
        } catch (InterruptedException closed) {
            // Nothing is left to do.
        }
    }

    private boolean relist() {
        Set<String> seen = new HashSet<>();
        try {
            String version = source.list(object -> {
                heard = Instant.now();
                kept.put(object).ifPresent(seen::add);
                if (kept.isOverfull()) {
                    // Deleted objects may be using the room, so drop those not yet listed. That leaves the summaries
                    // incomplete until the list ends.
                    troubled(Trouble.LOADING);
                    kept.keepOnly(seen);
                    kept.requireRoom();
                }
            });
            kept.keepOnly(seen);
            advanceTo(version);
            note("", Level.INFO);
            return true;
        } catch (KeptSummaries.TooLarge e) {
            kept.clear();
            fail(Trouble.TOO_LARGE, String.valueOf(e.getMessage()));
        } catch (IOException | RuntimeException e) {
            boolean isNotServed = e instanceof ApiFailure failure && failure.isNotFound();
            fail(isNotServed ? Trouble.NOT_SERVED : Trouble.OUT_OF_TOUCH, String.valueOf(e.getMessage()));
        }
        return false;
    }

    /** Watches for changes. Watches break for many harmless reasons, so only a failed relist counts as trouble. */
    private void follow(Object listedOn) throws InterruptedException {
        Instant began = Instant.now();
        try {
            while (!thread.isInterrupted() && listedOn.equals(basis.get())) {
                long start = System.nanoTime();
                source.watch(state.resourceVersion(), (type, object) -> {
                    if (type.equals("DELETED")) {
                        kept.remove(object);
                    } else if (!type.equals("BOOKMARK")) {
                        kept.put(object);
                        kept.requireRoom();
                    }
                    advanceTo(object.at("/metadata/resourceVersion").asText());
                });
                heard = Instant.now();
                pace(start);
            }
        } catch (IOException | RuntimeException e) {
            brokenWatches = Instant.now().isAfter(began.plus(STEADY_WATCH)) ? 0 : brokenWatches + 1;
            spareTheServer(UserText.oneLine(String.valueOf(e.getMessage())));
        }
    }

    /** Pauses before the next list. If watches keep breaking, lists alone keep the summaries current, more slowly. */
    private void spareTheServer(String problem) throws InterruptedException {
        if (brokenWatches == 3) {
            LOG.warn("listing {} repeatedly, as every watch breaks: {}", source.resource(), problem);
        } else {
            LOG.debug("listing {} again: {}", source.resource(), problem);
        }
        TimeUnit.SECONDS.sleep(
                SECONDS_AFTER_BROKEN_WATCHES.get(Math.min(brokenWatches, SECONDS_AFTER_BROKEN_WATCHES.size() - 1)));
    }

    private static void pace(long start) throws InterruptedException {
        TimeUnit.NANOSECONDS.sleep(start + SHORTEST_ROUND.toNanos() - System.nanoTime());
    }

    private void advanceTo(String version) {
        heard = Instant.now();
        state = new State<>(kept.byKey(), version, null, heard);
    }

    private void fail(Trouble trouble, String problem) {
        brokenWatches = 0;
        troubled(trouble);
        // Few clusters have the CRD of every form.
        note(problem, trouble == Trouble.NOT_SERVED ? Level.INFO : Level.WARN);
    }

    private void troubled(Trouble trouble) {
        state = new State<>(
                kept.byKey(), state.resourceVersion(), trouble, state.trouble() == null ? heard : state.since());
    }

    private void note(String problem, Level level) {
        if (problem.equals(loggedProblem) || thread.isInterrupted()) {
            return;
        }
        loggedProblem = problem;
        if (problem.isEmpty()) {
            LOG.info("following {} again", source.resource());
        } else {
            LOG.atLevel(level).log("cannot follow {}: {}", source.resource(), UserText.oneLine(problem));
        }
    }

    @Override
    public void close() {
        thread.interrupt();
    }
}
