package io.etcdadmission.source;

import io.etcdadmission.policy.Form;
import io.etcdadmission.report.Place;
import io.etcdadmission.yaml.Unreadable;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.function.IORunnable;

/** Reads the files under the given paths. An unreadable file does not stop the others. */
public final class Manifests {
    public static final String STANDARD_INPUT = "-";
    /** The file name that is shown for standard input. */
    public static final String STDIN = "<stdin>";

    private Manifests() {}

    public static void read(List<String> paths, List<Form> forms, ManifestSink sink) {
        visit(
                Listing.of(Listing.Root.of(paths), forms, (argument, below) -> false, sink),
                sink,
                file -> file.stream(sink));
    }

    /** Passes each file to the reader. The sink only learns of the files that cannot be read. */
    public static void visit(List<ManifestFile> files, ManifestSink sink, IOConsumer<ManifestFile> reader) {
        files.forEach(file -> reporting(file.name(), sink, () -> reader.accept(file)));
    }

    /** The path by which the policy's exceptions know a file. */
    public static String absolute(String file) {
        return file.equals(STDIN)
                ? file
                : Path.of(file).toAbsolutePath().normalize().toString();
    }

    static void reporting(String name, ManifestSink sink, IORunnable reading) {
        try {
            reading.run();
        } catch (InvalidPathException e) {
            sink.unreadable(name, 0, "Java cannot name this file in your locale; set LC_ALL=C.UTF-8");
        } catch (Unreadable e) {
            sink.unreadable(name, e.line(), String.valueOf(e.getMessage()));
        } catch (IOException e) {
            sink.unreadable(name, 0, explain(e));
        }
    }

    private static String explain(IOException failure) {
        if (failure instanceof NoSuchFileException) {
            return "there is no such file or folder; check the path";
        }
        if (failure instanceof AccessDeniedException) {
            return "you may not read it; check its permissions";
        }
        return "cannot read it: "
                + (failure instanceof FileSystemException known ? known.getReason() : failure.getMessage());
    }

    public static Place placeOf(String file, int line) {
        return new Place(file, line, !file.equals(Manifests.STDIN));
    }
}
