package io.etcdadmission.apiserver.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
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

    @Test
    void aWriteThatWasCutShortLeavesTheOneBeforeIt(@TempDir Path copy) throws IOException {
        Random random = new Random(5);
        for (int i = 0; i < Integer.getInteger("writes.rounds", 150); i++) {
            List<Store.Entry> before = store.range("a/", "", 99, store.revision());
            FileSystemUtils.copyRecursively(folder, copy);
            set("a/" + random.nextInt(70), "x".repeat(random.nextInt(20_000)));
            // The blocks that changed, but for the last, and for the two of the header, which follow it.
            byte[] after = Files.readAllBytes(folder.resolve("objects.mv"));
            byte[] old = Files.readAllBytes(copy.resolve("objects.mv"));
            int[] changed = IntStream.iterate(2 * BLOCK, at -> at < after.length, at -> at + BLOCK)
                    .filter(at -> at >= old.length || !Arrays.equals(old, at, at + BLOCK, after, at, at + BLOCK))
                    .toArray();
            try (FileChannel file = FileChannel.open(copy.resolve("objects.mv"), StandardOpenOption.WRITE)) {
                for (int at : Arrays.copyOf(changed, random.nextInt(changed.length))) {
                    file.write(ByteBuffer.wrap(after, at, BLOCK), at);
                }
            }
            try (Store reopened = EmbeddedStore.in(copy)) {
                assertThat(reopened.range("a/", "", 99, reopened.revision())).isEqualTo(before);
            }
        }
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
}
