package io.etcdadmission.apiserver.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.etcdadmission.apiserver.Changes;
import io.etcdadmission.apiserver.Changes.Change;
import io.etcdadmission.apiserver.storage.Store.Entry;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What every store promises. */
public abstract class StoreContract {
    private static final Duration PATIENCE = Duration.ofMinutes(1);
    private static final String MEGABYTE = "x".repeat(1_000_000);

    @AutoClose
    protected Store store;

    /** An empty one. */
    protected abstract Store open() throws Exception;

    /** Makes the store forget every revision that there is now. */
    protected abstract void forgetHistory() throws Exception;

    @BeforeEach
    void openStore() throws Exception {
        store = open();
    }

    @Test
    void aWriteNeedsTheRevisionThatItsWriterSaw() {
        long empty = store.revision();
        assertThat(empty).isPositive();
        assertThat(store.put("k", "early", empty)).isEmpty();
        long first = store.put("k", "one é 😀\n", Store.ABSENT).orElseThrow();
        assertThat(store.put("k", "again", Store.ABSENT)).isEmpty();
        assertThat(store.get("k")).contains(new Entry("k", "one é 😀\n", first));

        long second = store.put("k", "two", first).orElseThrow();
        assertThat(store.put("k", "stale", first)).isEmpty();
        assertThat(store.delete("k", first)).isEmpty();
        assertThat(store.get("k")).contains(new Entry("k", "two", second));

        long third = store.delete("k", second).orElseThrow();
        assertThat(store.delete("k", second)).isEmpty();
        assertThat(store.get("k")).isEmpty();
        assertThat(List.of(empty, first, second, third)).isSorted().doesNotHaveDuplicates();
        assertThat(store.revision()).isEqualTo(third);
    }

    @Test
    void aRangeIsInOrderAndWithinItsPrefix() {
        Stream.of("a/2", "a-b/1", "a/10", "ab/1", "a/1", "0/1").forEach(key -> set(key, ""));
        assertThat(keys("a/", "", 9)).containsExactly("a/1", "a/10", "a/2");
        assertThat(keys("a/", "", 2)).containsExactly("a/1", "a/10");
        assertThat(keys("a/", "a/1", 9)).containsExactly("a/10", "a/2");
        assertThat(keys("a/", "0/0", 1)).containsExactly("a/1");
        assertThat(keys("a/", "z", 9)).isEmpty();
        assertThat(keys("c/", "", 9)).isEmpty();
    }

    @Test
    void anOldRevisionReadsAsItWas() {
        Random random = new Random(7);
        Map<Long, List<Entry>> snapshots = new HashMap<>();
        for (int i = 0; i < 60; i++) {
            String key = "a/" + random.nextInt(8);
            Optional<Entry> there = store.get(key);
            long revision = there.isPresent() && random.nextBoolean()
                    ? store.delete(key, there.get().revision()).orElseThrow()
                    : set(key, "v" + i);
            snapshots.put(
                    revision,
                    IntStream.range(2, 8)
                            .mapToObj(n -> store.get("a/" + n))
                            .flatMap(Optional::stream)
                            .limit(3)
                            .toList());
        }
        snapshots.forEach((revision, entries) ->
                assertThat(store.range("a/", "a/1", 3, revision)).isEqualTo(entries));
    }

    @Test
    void aWatchHasThePastAndThenWhatHappens() throws Exception {
        Entry one = new Entry("a/k", "1", set("a/k", "1"));
        set("b/k", "elsewhere");
        Entry two = new Entry("a/k", "2", set("a/k", "2"));
        try (Changes<Entry> changes = store.watch("a/", one.revision())) {
            assertThat(changes.next(PATIENCE)).contains(new Change<>(two.revision(), one, two));
            assertThat(changes.next(Duration.ofMillis(20))).isEmpty();
            long gone = store.delete("a/k", two.revision()).orElseThrow();
            Entry back = new Entry("a/k", "3", set("a/k", "3"));
            assertThat(changes.next(PATIENCE)).contains(new Change<>(gone, two, null));
            assertThat(changes.next(PATIENCE)).contains(new Change<>(back.revision(), null, back));
            assertThat(changes.reached()).isEqualTo(back.revision());
        }
    }

    @Test
    void aQuietWatchPassesWhatHappensElsewhere() throws Exception {
        try (Changes<Entry> changes = store.watch("a/", store.revision())) {
            long elsewhere = set("b/k", "");
            await().atMost(PATIENCE)
                    .until(() -> changes.next(Duration.ZERO).isEmpty() && changes.reached() == elsewhere);
        }
    }

    @Test
    void concurrentWritersLoseNothingAndAWatcherSeesEachOnce() throws Exception {
        try (Changes<Entry> changes = store.watch("a/", set("a/count", "0"))) {
            List<Thread> writers = Stream.generate(
                            () -> new Thread(() -> IntStream.range(0, 25).forEach(i -> increment())))
                    .limit(4)
                    .toList();
            writers.forEach(Thread::start);
            for (int expected = 1; expected <= 100; expected++) {
                assertThat(changes.next(PATIENCE).orElseThrow().after().value()).isEqualTo("" + expected);
            }
            for (Thread writer : writers) {
                writer.join();
            }
            assertThat(store.get("a/count").orElseThrow().value()).isEqualTo("100");
        }
    }

    @Test
    void aForgottenRevisionIsExpired() throws Exception {
        long old = set("a/k", "1");
        set("a/k", "2");
        forgetHistory();
        assertThatThrownBy(() -> store.range("a/", "", 9, old)).hasMessageContaining(old + " is too old");
        try (Changes<Entry> changes = store.watch("a/", old)) {
            assertThatThrownBy(() -> changes.next(PATIENCE)).hasMessageContaining(old + " is too old");
        }
        assertThat(keys("a/", "", 9)).containsExactly("a/k");
    }

    @Test
    void aWatcherThatDoesNotReadIsDroppedAndCostsOthersNothing() throws Exception {
        long start = store.revision();
        try (Changes<Entry> slow = store.watch("a/", start);
                Changes<Entry> fast = store.watch("a/", start)) {
            for (int i = 0; i < 20; i++) {
                long revision = set("a/k", MEGABYTE);
                assertThat(fast.next(PATIENCE).orElseThrow().version()).isEqualTo(revision);
            }
            assertThatThrownBy(() -> slow.next(PATIENCE)).hasMessageContaining("too old");
        }
    }

    protected long set(String key, String value) {
        return store.put(key, value, store.get(key).map(Entry::revision).orElse(Store.ABSENT))
                .orElseThrow();
    }

    private void increment() {
        Entry seen;
        do {
            seen = store.get("a/count").orElseThrow();
        } while (store.put(seen.key(), "" + (Integer.parseInt(seen.value()) + 1), seen.revision())
                .isEmpty());
    }

    private List<String> keys(String prefix, String after, int limit) {
        return store.range(prefix, after, limit, store.revision()).stream()
                .map(Entry::key)
                .toList();
    }
}
