package io.etcdadmission.source;

import io.etcdadmission.policy.Form;
import io.etcdadmission.text.SavedText;
import io.etcdadmission.yaml.Unreadable;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.io.input.CloseShieldInputStream;

/**
 * A file that may hold manifests.
 *
 * @param below its path below the folder that the user named, or empty if the user named the file itself
 * @param path empty for standard input
 * @param needsVariables whether it is to be passed over unless it holds variables or is a unit
 */
public record ManifestFile(
        String name,
        String below,
        Optional<Path> path,
        List<Form> forms,
        boolean needsVariables,
        IOSupplier<InputStream> bytes,
        Linker linker) {
    public ManifestFile(String name, String below, Optional<Path> path, List<Form> forms, boolean needsVariables) {
        this(name, below, path, forms, needsVariables, bytesOf(path), Linker.NONE);
    }

    private static IOSupplier<InputStream> bytesOf(Optional<Path> path) {
        IOSupplier<InputStream> bytes =
                () -> path.isPresent() ? Files.newInputStream(path.get()) : CloseShieldInputStream.wrap(System.in);
        return path.filter(Files::isRegularFile).isPresent() ? bytes : new Spool(bytes);
    }

    public ManifestFile linkedBy(Linker other) {
        return new ManifestFile(name, below, path, forms, needsVariables, bytes, other);
    }

    /** Reads it piece by piece, so that its size does not matter. */
    public void stream(ManifestSink sink) throws IOException {
        read(bytes, isRegular(), linker.around(sink));
    }

    /** False for a pipe. */
    public boolean isRegular() {
        return path.filter(Files::isRegularFile).isPresent();
    }

    public SourceText load() throws IOException {
        try (InputStream all = ManifestStream.bounded(bytes.get())) {
            return new SourceText(all.readAllBytes());
        }
    }

    /** Reads that text as if the file held it. */
    public void read(SourceText text, ManifestSink sink) throws IOException {
        read(() -> new ByteArrayInputStream(text.bytes()), true, linker.around(sink));
    }

    private void read(IOSupplier<InputStream> content, boolean mayBeNoManifest, ManifestSink sink) throws IOException {
        UnparsedFile lenient = new UnparsedFile(this, content, sink);
        ManifestSink reader = mayBeNoManifest ? lenient : sink;
        try (InputStream all = content.get()) {
            if (!needsVariables) {
                ManifestStream.read(name, all, forms, reader);
            } else if (!ManifestStream.readIfPlain(
                    name, SavedText.decoded(ManifestStream.bounded(all)), forms, reader)) {
                lenient.passedOver();
            }
        } catch (Unreadable e) {
            reader.unreadable(name, e.line(), String.valueOf(e.getMessage()));
        }
    }
}
