package io.etcdadmission.source;

import io.etcdadmission.policy.Form;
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
 * @param needsVariables whether it is to be passed over unless it holds variables
 */
public record ManifestFile(String name, String below, Optional<Path> path, List<Form> forms, boolean needsVariables) {
    /** Reads it piece by piece, so that its size does not matter. */
    public void stream(ManifestSink sink) throws IOException {
        read(this::open, isRegular(), sink);
    }

    /** False for a pipe, which can be read only once. */
    public boolean isRegular() {
        return path.filter(Files::isRegularFile).isPresent();
    }

    public SourceText load() throws IOException {
        try (InputStream bytes = ManifestStream.bounded(open())) {
            return new SourceText(bytes.readAllBytes());
        }
    }

    /** Reads that text as if the file held it. */
    public void read(SourceText text, ManifestSink sink) throws IOException {
        read(() -> new ByteArrayInputStream(text.bytes()), true, sink);
    }

    private InputStream open() throws IOException {
        return path.isPresent() ? Files.newInputStream(path.get()) : CloseShieldInputStream.wrap(System.in);
    }

    private void read(IOSupplier<InputStream> content, boolean canBeReadAgain, ManifestSink sink) throws IOException {
        UnparsedFile lenient = new UnparsedFile(this, content, sink);
        ManifestSink reader = canBeReadAgain ? lenient : sink;
        try (InputStream bytes = content.get()) {
            if (!needsVariables) {
                ManifestStream.read(name, bytes, forms, reader);
            } else if (!ManifestStream.readIfVariables(name, bytes, reader)) {
                lenient.passedOver();
            }
        } catch (Unreadable e) {
            reader.unreadable(name, e.line(), String.valueOf(e.getMessage()));
        }
    }
}
