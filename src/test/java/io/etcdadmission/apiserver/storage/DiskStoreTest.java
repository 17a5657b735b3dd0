package io.etcdadmission.apiserver.storage;

import static java.util.stream.Collectors.toCollection;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import org.h2.mvstore.MVMap;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.type.StringDataType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.util.FileSystemUtils;

class DiskStoreTest extends StoreContract {
    private static final int BLOCK = 4096;

    @TempDir
    private Path folder;

    @Override
    protected Store open() {
        return EmbeddedStore.in(folder);
    }

    @Override
    protected void forgetHistory() {
        store.close();
        store = open();
    }

    @Test
    void revisionsGoOnAfterARestartEvenFromADeletion() {
        long deleted = store.delete("k", set("k", "1")).orElseThrow();
        forgetHistory();
        assertThat(store.revision()).isEqualTo(deleted);
        assertThat(set("k", "2")).isEqualTo(deleted + 1);
    }

    /** Closing writes nothing, so a copy is what a kill would leave. */
    @Test
    void everyWriteIsInTheFilesWhenItReturns(@TempDir Path copy) throws IOException {
        Random random = new Random(Long.getLong("writes.seed", 3));
        for (int i = 0; i < Integer.getInteger("writes.rounds", 150); i++) {
            String key = "a/" + random.nextInt(70);
            long revision = set(key, "x".repeat(random.nextInt(random.nextInt(10) == 0 ? 60_000 : 3_000)));
            revision = random.nextInt(5) == 0 ? store.delete(key, revision).orElseThrow() : revision;
            FileSystemUtils.copyRecursively(folder, copy);
            try (Store reopened = EmbeddedStore.in(copy)) {
                assertThat(reopened.revision()).isEqualTo(revision);
                assertThat(reopened.range("a/", "", 99, revision)).isEqualTo(store.range("a/", "", 99, revision));
            }
            if (random.nextInt(25) == 0) {
                forgetHistory();
            }
        }
    }

    /** A kill leaves the first blocks of a write. A power cut may leave any of them. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aWriteThatWasCutShortLeavesTheOneBeforeIt(boolean isPowerCut, @TempDir Path copy) throws IOException {
        Random random = new Random(5);
        for (int i = 0; i < Integer.getInteger("writes.rounds", 150); i++) {
            List<Store.Entry> before = all(store);
            FileSystemUtils.copyRecursively(folder, copy);
            set("a/" + random.nextInt(70), ("write " + i).repeat(random.nextInt(2_000)));
            // The blocks that changed, but for the two of the header.
            byte[] after = Files.readAllBytes(folder.resolve("objects.mv"));
            byte[] old = Files.readAllBytes(copy.resolve("objects.mv"));
            List<Integer> changed = IntStream.iterate(2 * BLOCK, at -> at < after.length, at -> at + BLOCK)
                    .filter(at -> at >= old.length || !Arrays.equals(old, at, at + BLOCK, after, at, at + BLOCK))
                    .boxed()
                    .collect(toCollection(ArrayList::new));
            if (isPowerCut) {
                changed.remove(random.nextInt(changed.size()));
            } else {
                changed = changed.subList(0, random.nextInt(changed.size()));
            }
            try (FileChannel file = FileChannel.open(copy.resolve("objects.mv"), StandardOpenOption.WRITE)) {
                for (int at : changed) {
                    file.write(ByteBuffer.wrap(after, at, BLOCK), at);
                }
            }
            assertHoldsAndGoesOn(copy, before);
        }
    }

    @Test
    void aLargeObjectAndTheHeadEntryAreOneCommit() {
        set("a/1", "small");
        long before = commits();
        // Unless told not to, MVStore commits by itself once up to 19 MiB of memory are unsaved.
        set("a/2", "x".repeat(12_000_000));
        assertThat(commits()).isEqualTo(before + 1);
    }

    /** Earlier releases could be killed between the commit of a large object and that of the head entry. */
    @Test
    void anObjectWithoutItsHeadEntryIsDropped() {
        set("a/1", "acknowledged");
        List<Store.Entry> before = all(store);
        store.close();
        MVStore file = openFile();
        CRC32 checksum = new CRC32();
        checksum.update("a/1 3 large".getBytes(StandardCharsets.UTF_8));
        file.openMap(
                        "entries",
                        new MVMap.Builder<String, String>()
                                .keyType(StringDataType.INSTANCE)
                                .valueType(StringDataType.INSTANCE))
                .put("a/1", Long.toHexString(checksum.getValue()) + " 3 large");
        file.commit();
        file.closeImmediately();
        assertHoldsAndGoesOn(folder, before);
    }

    /** A small object that stays would keep the space of the large one that was written next to it. */
    @Test
    void theSpaceOfReplacedObjectsIsGivenBack() throws IOException {
        // As a kill during a compaction leaves it.
        Files.writeString(folder.resolve("objects.mv.new"), "unfinished");
        List<Store.Entry> written = new ArrayList<>();
        for (int i = 100; i < 200; i++) {
            String value = "x".repeat(9_000);
            written.add(new Store.Entry("a/" + i, value, set("a/" + i, value)));
            set("a/" + i + "b", "x".repeat(500_000));
            written.add(new Store.Entry("a/" + i + "b", "small", set("a/" + i + "b", "small")));
            assertThat(Files.size(folder.resolve("objects.mv"))).isLessThan(12_000_000);
        }
        long revision = store.revision();
        forgetHistory();
        assertThat(all(store)).isEqualTo(written);
        assertThat(store.revision()).isEqualTo(revision);
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("state", "objects.mv");
    }

    @Test
    void theFileDoesNotGrowWithTheNumberOfWrites() throws IOException {
        IntStream.range(0, 1000).forEach(i -> set("k" + i % 10, "x".repeat(3000)));
        assertThat(Files.size(folder.resolve("objects.mv"))).isLessThan(1_000_000);
    }

    @Test
    void aClosedStoreIsUnavailable() {
        store.close();
        assertThatThrownBy(() -> store.get("k")).hasMessageContaining("stopping");
    }

    private static void assertHoldsAndGoesOn(Path folder, List<Store.Entry> entries) {
        List<Store.Entry> later;
        try (Store reopened = EmbeddedStore.in(folder)) {
            assertThat(all(reopened)).isEqualTo(entries);
            // It is too large for the place of the write that was dropped.
            reopened.put("a/next", "y".repeat(50_000), Store.ABSENT).orElseThrow();
            later = all(reopened);
        }
        try (Store reopened = EmbeddedStore.in(folder)) {
            assertThat(all(reopened)).isEqualTo(later).hasSize(entries.size() + 1);
        }
    }

    private long commits() {
        store.close();
        MVStore file = openFile();
        long commits = file.getCurrentVersion();
        file.closeImmediately();
        store = open();
        return commits;
    }

    private MVStore openFile() {
        return new MVStore.Builder()
                .fileName(folder.resolve("objects.mv").toString())
                .autoCommitDisabled()
                .open();
    }

    private static List<Store.Entry> all(Store store) {
        return store.range("a/", "", 999, store.revision());
    }
}
