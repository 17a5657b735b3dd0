package io.etcdadmission.cli.manifest;

import io.etcdadmission.compatibility.Internal;
import io.etcdadmission.forms.Form;
import io.etcdadmission.forms.configfile.VariableFileForm;
import io.etcdadmission.policy.Forms;
import io.etcdadmission.yaml.Limits;
import io.etcdadmission.yaml.Unreadable;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.function.IORunnable;

/** Finds the files under the given paths and reads each once. An unreadable file does not stop the others. */
public final class Manifests {
    public static final String STANDARD_INPUT = "-";
    /** The file name that is shown for standard input. */
    public static final String STDIN = "<stdin>";

    private static final Pattern MANIFEST_NAME = Pattern.compile("(?is).*\\.(yaml|yml|json)");

    private static final Pattern VARIABLES_NAME = Pattern.compile("(?is).*\\.env|etcd|.*etcd.*\\.conf");

    private final ManifestSink sink;
    private final Set<Path> seen = new HashSet<>();

    private final List<Form> forms;

    private final IOConsumer<ManifestFile> reader;

    private Manifests(List<Form> forms, ManifestSink sink, IOConsumer<ManifestFile> reader) {
        this.reader = reader;
        this.forms = forms;
        this.sink = sink;
    }

    /** Reads kstone's EtcdClusters. */
    public static void read(List<String> paths, ManifestSink sink) {
        read(paths, Forms.DEFAULT, sink);
    }

    @Internal
    public static void read(List<String> paths, List<Form> forms, ManifestSink sink) {
        visit(paths, forms, sink, file -> file.stream(sink));
    }

    /** Passes each file to the reader. The sink only learns of the files that cannot be read. */
    @Internal
    public static void visit(List<String> paths, List<Form> forms, ManifestSink sink, IOConsumer<ManifestFile> reader) {
        Manifests manifests = new Manifests(forms, sink, reader);
        paths.forEach(manifests::visitArgument);
    }

    private void visitArgument(String argument) {
        if (argument.equals(STANDARD_INPUT)) {
            reporting(STDIN, () -> reader.accept(new ManifestFile(STDIN, Optional.empty(), forms, false)));
        } else {
            reporting(argument, () -> visit(Path.of(argument)));
        }
    }

    /** Drops a leading "./", which the path in a pull request annotation must not have. */
    private static String nameOf(Path path) {
        return path.toString().replaceFirst("^(\\./)+", "");
    }

    private void visitVariables(Path file) {
        reporting(nameOf(file), () -> {
            if (seen.add(file.toRealPath(LinkOption.NOFOLLOW_LINKS))) {
                reader.accept(new ManifestFile(nameOf(file), Optional.of(file), forms, true));
            }
        });
    }

    private void visit(Path path) {
        String name = nameOf(path);
        reporting(name, () -> {
            if (Files.isDirectory(path)) {
                visitFolder(path);
            } else if (seen.add(path.toRealPath(LinkOption.NOFOLLOW_LINKS))) {
                visitFile(name, path);
            }
        });
    }

    private void reporting(String name, IORunnable reading) {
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

    private void visitFolder(Path folder) throws IOException {
        List<Path> entries;
        try (Stream<Path> listing = Files.list(folder)) {
            entries = listing.sorted().toList();
        }
        for (Path entry : entries) {
            String name = entry.getFileName().toString();
            boolean isWanted = Files.isDirectory(entry)
                    ? !Files.isSymbolicLink(entry) && !name.equals(".git")
                    : MANIFEST_NAME.matcher(name).matches() && !isPipeOrDevice(entry);
            if (isWanted) {
                visit(entry);
            } else if (forms.contains(VariableFileForm.FORM)
                    && VARIABLES_NAME.matcher(name).matches()
                    && Files.isRegularFile(entry)) {
                visitVariables(entry);
            }
        }
    }

    private static boolean isPipeOrDevice(Path file) {
        return Files.exists(file) && !Files.isRegularFile(file);
    }

    private void visitFile(String name, Path file) throws IOException {
        if (Files.size(file) > Limits.FILE_BYTES) {
            throw Limits.fileTooLarge();
        }
        reader.accept(new ManifestFile(name, Optional.of(file), forms, false));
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
}
