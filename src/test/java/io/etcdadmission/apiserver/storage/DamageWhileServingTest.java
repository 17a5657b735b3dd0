package io.etcdadmission.apiserver.storage;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.etcdadmission.apiserver.ApiError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class DamageWhileServingTest {
    @TempDir
    private Path folder;

    @AutoClose
    private Store store;

    private Path objects;

    @BeforeEach
    void fill() {
        store = EmbeddedStore.in(folder);
        IntStream.range(100, 500).forEach(i -> store.put("a/" + i, ("value " + i).repeat(100), Store.ABSENT));
        objects = folder.resolve("objects.mv");
    }

    static Stream<Named<UnaryOperator<String>>> damages() {
        return Stream.of(
                Named.of("cut", file -> file.substring(0, file.length() / 2)),
                Named.of("zeroed", file -> file.substring(0, file.length() / 2) + "\0".repeat(file.length() / 2)),
                Named.of("another value", file -> file.replace("value 300", "value 301")),
                Named.of("another key", file -> file.replace("a/100", "A/100")));
    }

    @ParameterizedTest
    @MethodSource("damages")
    void whatAnotherProgramDamagedIsFoundBeforeAnyRead(UnaryOperator<String> damage) throws IOException {
        Files.writeString(objects, damage.apply(Files.readString(objects, ISO_8859_1)), ISO_8859_1);
        // The file system's clock may not have moved since the store's last write.
        Files.setLastModifiedTime(objects, FileTime.fromMillis(0));
        assertStopsAt(store::requireWritable);
    }

    /** A failing disk leaves the file's time as it was. */
    @ParameterizedTest
    @MethodSource("damages")
    void whatTheDiskDamagedIsFoundByAList(UnaryOperator<String> damage) throws IOException {
        damageUnseen(damage);
        assertStopsAt(this::all);
    }

    @Test
    void anObjectThatTheDiskLostIsNotCalledAbsent() throws IOException {
        damageUnseen(file -> file.replace("a/100", "A/100"));
        assertStopsAt(() -> store.get("a/100"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"state", "objects.mv", "state objects.mv"})
    void aRemovedFileIsDamageAndIsNotMadeAgain(String names) throws IOException {
        List<Path> files = Stream.of(names.split(" ")).map(folder::resolve).toList();
        for (Path file : files) {
            Files.delete(file);
        }
        assertThatThrownBy(store::requireWritable).isInstanceOf(ApiError.class).hasMessageContaining("is missing");
        assertThat(files).noneMatch(Files::exists);
    }

    @Test
    void anOlderCopyOfBothFilesIsDamage() throws IOException {
        byte[] olderState = Files.readAllBytes(folder.resolve("state"));
        byte[] olderObjects = Files.readAllBytes(objects);
        store.put("a/new", "", Store.ABSENT);
        Files.write(folder.resolve("state"), olderState);
        Files.setLastModifiedTime(Files.write(objects, olderObjects), FileTime.fromMillis(0));
        assertStopsAt(store::requireWritable);
    }

    @Test
    void anEqualCopyInTheFilesPlaceTakesTheLaterWrites() throws IOException {
        Files.move(Files.copy(objects, folder.resolve("copy")), objects, StandardCopyOption.REPLACE_EXISTING);
        store.put("a/new", "", Store.ABSENT);
        store.close();
        store = EmbeddedStore.in(folder);
        assertThat(all()).hasSize(401);
    }

    private void damageUnseen(UnaryOperator<String> damage) throws IOException {
        FileTime time = Files.getLastModifiedTime(objects);
        Files.writeString(objects, damage.apply(Files.readString(objects, ISO_8859_1)), ISO_8859_1);
        Files.setLastModifiedTime(objects, time);
    }

    /** The call fails, so does every later one, and the file stays as it is. */
    private void assertStopsAt(ThrowingCallable first) throws IOException {
        byte[] damaged = Files.readAllBytes(objects);
        for (ThrowingCallable call : List.<ThrowingCallable>of(
                first,
                store::requireWritable,
                this::all,
                () -> store.get("a/499"),
                () -> store.put("a/other", "", Store.ABSENT),
                () -> store.watch("a/", 401).next(Duration.ZERO))) {
            assertThatThrownBy(call).isInstanceOf(ApiError.class).hasMessageContaining("is damaged");
        }
        store.close();
        assertThat(objects).hasBinaryContent(damaged);
    }

    private List<Store.Entry> all() {
        return store.range("a/", "", 1000, store.revision());
    }
}
