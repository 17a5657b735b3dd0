package io.etcdadmission.cli.manifest;

import io.etcdadmission.compatibility.Internal;
import io.etcdadmission.forms.Form;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.input.CloseShieldInputStream;

/**
 * A file that may hold manifests.
 *
 * @param below its path below the folder that the user named, or empty if the user named the file itself
 * @param path empty for standard input
 * @param needsVariables whether it is to be passed over unless it holds variables
 */
@Internal
public record ManifestFile(String name, String below, Optional<Path> path, List<Form> forms, boolean needsVariables) {
    /** Reads it piece by piece, so that its size does not matter. */
    public void stream(ManifestSink sink) throws IOException {
        try (InputStream bytes = open()) {
            read(bytes, sink);
        }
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
        read(new ByteArrayInputStream(text.bytes()), sink);
    }

    private InputStream open() throws IOException {
        return path.isPresent() ? Files.newInputStream(path.get()) : CloseShieldInputStream.wrap(System.in);
    }

    private void read(InputStream bytes, ManifestSink sink) throws IOException {
        if (needsVariables) {
            ManifestStream.readIfVariables(name, bytes, sink);
        } else {
            ManifestStream.read(name, bytes, forms, sink);
        }
    }
}
