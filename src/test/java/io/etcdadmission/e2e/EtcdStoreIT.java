package io.etcdadmission.e2e;

import static io.etcdadmission.Fixtures.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.apiserver.Changes;
import io.etcdadmission.apiserver.storage.EtcdAccess;
import io.etcdadmission.apiserver.storage.EtcdStore;
import io.etcdadmission.apiserver.storage.Store;
import io.etcdadmission.apiserver.storage.StoreContract;
import io.etcdadmission.apiserver.storage.UnusableStore;
import io.etcdadmission.sandbox.store.FormatsTest;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(KubeTools.class)
class EtcdStoreIT extends StoreContract {
    @AutoClose
    private static EtcdServer etcd;

    private final String prefix = "/" + UUID.randomUUID();

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        etcd = new EtcdServer(folder, "http", "--unsafe-no-fsync", "--experimental-watch-progress-notify-interval=1s");
    }

    @Override
    protected Store open() {
        return under(prefix);
    }

    @Override
    protected void forgetHistory() throws Exception {
        etcd.compact(set("filler/k", ""));
    }

    @Test
    void aLongHistoryIsReadToItsEnd() throws Exception {
        long start = store.revision();
        List<Long> revisions = IntStream.range(0, 30)
                .mapToObj(i -> set("a/k", "x".repeat(1_000_000)))
                .toList();
        try (Changes<Store.Entry> changes = store.watch("a/", start)) {
            for (long revision : revisions) {
                assertThat(changes.next(Child.PATIENCE).orElseThrow().version()).isEqualTo(revision);
            }
        }
    }

    @Test
    void aChangeWhosePastIsCompactedIsExpired() throws Exception {
        long first = set("a/k", "1");
        etcd.compact(set("a/k", "2"));
        try (Changes<Store.Entry> changes = store.watch("a/", first)) {
            assertThatThrownBy(() -> changes.next(Child.PATIENCE)).hasMessageContaining("too old");
        }
    }

    @Test
    void aDeletionThatIsCompactedAwayIsNotMissed() throws Exception {
        long created = set("a/k", "1");
        etcd.compact(store.delete("a/k", created).orElseThrow());
        set("a/later", "");
        try (Changes<Store.Entry> changes = store.watch("a/", created)) {
            assertThatThrownBy(() -> changes.next(Child.PATIENCE)).hasMessageContaining("too old");
        }
    }

    // The larger value fills the backlog in the middle of that revision.
    @ParameterizedTest
    @ValueSource(ints = {1, 1_000_000})
    void everyKeyOfOneTransactionIsAChange(int size) throws Exception {
        List<String> keys = IntStream.range(10, 30).mapToObj(i -> "a/" + i).toList();
        keys.forEach(key -> set(key, "x".repeat(size)));
        long start = store.revision();
        etcd.deleteRange(prefix + "/objects/a/", prefix + "/objects/b");
        long later = set("a/later", "");
        try (Changes<Store.Entry> changes = store.watch("a/", start)) {
            for (String key : keys) {
                assertThat(changes.next(Child.PATIENCE).orElseThrow().before().key())
                        .isEqualTo(key);
            }
            assertThat(changes.next(Child.PATIENCE).orElseThrow().version()).isEqualTo(later);
        }
    }

    @Test
    void watchersFromDifferentRevisionsComeToShareOneStreamAndMissNothing() throws Exception {
        List<Long> revisions = new ArrayList<>(List.of(set("a/k", "0"), set("a/k", "1"), set("a/k", "2")));
        int others = etcd.watchers();
        List<Changes<Store.Entry>> watches = new ArrayList<>();
        for (int i = 0; i < 2; i++) {
            watches.add(store.watch("a/", revisions.get(i)));
            for (long expected : revisions.subList(i + 1, 3)) {
                assertThat(watches.get(i).next(Child.PATIENCE).orElseThrow().version())
                        .isEqualTo(expected);
            }
        }
        watches.add(store.watch("a/", revisions.get(2)));
        await().until(() -> etcd.watchers() <= others + 1);

        watches.remove(0).close();
        long later = set("a/k", "3");
        for (Changes<Store.Entry> changes : watches) {
            assertThat(changes.next(Child.PATIENCE).orElseThrow().version()).isEqualTo(later);
            changes.close();
        }
        await().until(() -> etcd.watchers() <= others);
    }

    @Test
    void aWatchFromACompactedRevisionDoesNotEndOneThatJoinedIt() throws Exception {
        long old = set("a/k", "0");
        set("a/k", "1");
        long recent = set("a/k", "2");
        etcd.compact(recent);
        try (Changes<Store.Entry> stale = store.watch("a/", old);
                Changes<Store.Entry> sound = store.watch("a/", recent)) {
            assertThatThrownBy(() -> stale.next(Child.PATIENCE)).hasMessageContaining("too old");
            long later = set("a/k", "3");
            assertThat(sound.next(Child.PATIENCE).orElseThrow().version()).isEqualTo(later);
        }
    }

    @Test
    void eachPrefixIsAStoreOfItsOwn() {
        set("a/k", "1");
        try (Store below = under(prefix + "/a");
                Store same = under(prefix)) {
            assertThat(below.range("", "", 9, below.revision())).isEmpty();
            assertThat(same.get("a/k")).isPresent();
        }
    }

    @Test
    void aNewerOrForeignFormatIsRefusedAndLeft() throws Exception {
        etcd.put(prefix + "/format", "2");
        long revision = store.revision();
        assertThatThrownBy(this::open).isInstanceOf(UnusableStore.class).hasMessageContaining("has format 2");
        assertThat(store.revision()).isEqualTo(revision);
        etcd.put(prefix + "/format", "json");
        assertThatThrownBy(this::open).isInstanceOf(UnusableStore.class).hasMessageContaining("use another prefix");
    }

    @ParameterizedTest
    @MethodSource("io.etcdadmission.sandbox.store.FormatsTest#formats")
    void everyFormatOpensWhole(Path fixture) throws Exception {
        for (Map.Entry<String, JsonNode> key :
                json(Files.readString(fixture.resolve("etcd.json"))).properties()) {
            etcd.put(prefix + key.getKey(), key.getValue().asText());
        }
        try (Store opened = open()) {
            FormatsTest.assertHoldsItsClusters(opened, fixture);
        }
    }

    @Test
    void whatEtcdFindsTooLargeIsNoOutage() {
        assertThatThrownBy(() -> set("a/k", "x".repeat(1_700_000))).hasMessageContaining("this large");
        assertThatThrownBy(() -> set("a/k", "x".repeat(3_000_000))).hasMessageContaining("this large");
    }

    private static Store under(String prefix) {
        return EtcdStore.on(new EtcdAccess(List.of(URI.create(etcd.url())), prefix, List.of(), List.of(), null));
    }
}
