package io.etcdadmission.apiserver.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.util.FileSystemUtils;

class DataFolderTest {
    @TempDir
    private Path folder;

    private List<Store.Entry> written;

    @BeforeEach
    void fill() {
        try (Store store = EmbeddedStore.in(folder)) {
            for (int i = 0; i < 80; i++) {
                String key = "a/" + i % 60;
                store.put(
                        key,
                        ("value " + i).repeat(40),
                        store.get(key).map(Store.Entry::revision).orElse(Store.ABSENT));
            }
            written = all(store);
        }
    }

    @Test
    void aFolderInUseIsRefused() throws IOException {
        try (Store first = EmbeddedStore.in(folder)) {
            assertThat(refusal()).contains("is in use by another process");
            assertThat(all(first)).hasSize(60).isEqualTo(written);
        }
    }

    @Test
    void aNewerFormatIsRefusedWhateverElseItHas() throws IOException {
        Files.writeString(folder.resolve("state"), "format 2\nanything else\n");
        Files.delete(folder.resolve("objects.mv"));
        assertThat(refusal()).contains("has format 2, and this release reads up to 1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"state", "objects.mv"})
    void aFileThatIsMissingEmptyOrForeignIsDamage(String name) throws IOException {
        Path file = folder.resolve(name);
        Files.writeString(file, "not ours\n".repeat(2000));
        assertThat(refusal()).contains("is damaged", name);
        Files.writeString(file, "short");
        assertThat(refusal()).contains("is damaged", name);
        Files.writeString(file, "");
        assertThat(refusal()).contains("is damaged", name);
        Files.delete(file);
        assertThat(refusal()).contains("is damaged", name);
    }

    @Test
    void anOlderCopyOfTheObjectsIsDamage() throws IOException {
        byte[] older = Files.readAllBytes(folder.resolve("objects.mv"));
        try (Store store = EmbeddedStore.in(folder)) {
            store.put("a/new", "", Store.ABSENT);
        }
        Files.write(folder.resolve("objects.mv"), older);
        assertThat(refusal()).contains("it ends at revision 81, but 82 was written");
    }

    @Test
    void aWriteThatWasServedAfterAKillMayNotBeLostLater() throws IOException {
        byte[] olderState = Files.readAllBytes(folder.resolve("state"));
        byte[] olderObjects = Files.readAllBytes(folder.resolve("objects.mv"));
        try (Store store = EmbeddedStore.in(folder)) {
            store.put("a/new", "", Store.ABSENT);
        }
        // The kill came between the commit and its record.
        Files.write(folder.resolve("state"), olderState);
        try (Store store = EmbeddedStore.in(folder)) {
            assertThat(store.get("a/new")).isPresent();
        }
        Files.write(folder.resolve("objects.mv"), olderObjects);
        assertThat(refusal()).contains("it ends at revision 81, but 82 was written");
    }

    @Test
    void noCutAndNoFlippedBitLosesAnObjectInSilence(@TempDir Path copy) throws IOException {
        byte[] whole = Files.readAllBytes(folder.resolve("objects.mv"));
        Random random = new Random(1);
        int refused = 0;
        for (int round = 0; round < Integer.getInteger("damage.rounds", 300); round++) {
            byte[] damaged = Arrays.copyOf(whole, round % 5 == 0 ? random.nextInt(whole.length) : whole.length);
            // MVStore's own structures are at the starts of its blocks.
            int at = random.nextInt(whole.length / 4096) * 4096 + random.nextInt(round % 2 == 0 ? 300 : 4096);
            if (round % 5 != 0) {
                damaged[at] ^= (byte) (1 << random.nextInt(8));
            }
            FileSystemUtils.copyRecursively(folder, copy);
            Path file = Files.write(copy.resolve("objects.mv"), damaged);
            try (Store store = EmbeddedStore.in(copy)) {
                assertThat(all(store)).as("round %d", round).isEqualTo(written);
            } catch (UnusableStore e) {
                assertThat(e).hasMessageContaining("is damaged");
                assertThat(file).hasBinaryContent(damaged);
                refused++;
            }
        }
        assertThat(refused).isGreaterThan(30);
    }

    @Test
    void aFileIsNoFolder() {
        assertThatThrownBy(() -> EmbeddedStore.in(folder.resolve("state")))
                .isInstanceOf(UnusableStore.class)
                .hasMessageContaining("name a folder");
    }

    @Test
    void aFirstStartThatWasCutShortIsTakenUp(@TempDir Path fresh) throws IOException {
        Files.createFile(fresh.resolve("state"));
        EmbeddedStore.in(fresh).close();
        try (Store store = EmbeddedStore.in(fresh)) {
            assertThat(store.put("a/k", "1", Store.ABSENT)).hasValue(2);
        }
    }

    /** Also holds that the folder is left as it was. */
    private String refusal() throws IOException {
        Map<Path, String> before = contents();
        Throwable failure = catchThrowable(() -> EmbeddedStore.in(folder).close());
        assertThat(failure).isInstanceOf(UnusableStore.class);
        assertThat(contents()).isEqualTo(before);
        return failure.getMessage();
    }

    private Map<Path, String> contents() throws IOException {
        Map<Path, String> contents = new HashMap<>();
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.toList()) {
                contents.put(file, Files.readString(file, StandardCharsets.ISO_8859_1));
            }
        }
        return contents;
    }

    private static List<Store.Entry> all(Store store) {
        return store.range("a/", "", 1000, store.revision());
    }
}
