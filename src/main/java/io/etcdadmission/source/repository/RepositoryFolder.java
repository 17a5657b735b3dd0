package io.etcdadmission.source.repository;

import static java.util.Objects.requireNonNullElse;

import io.etcdadmission.source.Manifest;
import io.etcdadmission.source.ManifestStream;
import io.etcdadmission.source.SourceText;
import io.etcdadmission.source.UnparsedFile;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;

/**
 * A folder from which files are looked for. No path and no link leads out of the root.
 *
 * @param shown how a report names it
 */
public record RepositoryFolder(Path path, Path shown, Path root, FileTree tree) {
    /** A folder that has been fetched, and is its own root. */
    public static RepositoryFolder alone(Path path) {
        return new RepositoryFolder(path, path, path, FileTree.ON_DISK);
    }

    public RepositoryFolder top() {
        return new RepositoryFolder(root, shown.resolve(path.relativize(root)).normalize(), root, tree);
    }

    /** The real path of a file or folder, if it exists. */
    public Optional<Path> find(String relative) {
        try {
            return tree.find(path.resolve(relative).normalize(), root);
        } catch (InvalidPathException noSuchName) {
            return Optional.empty();
        }
    }

    public Optional<RepositoryFolder> folder(String relative) {
        return find(relative)
                .filter(Files::isDirectory)
                .map(real -> new RepositoryFolder(real, shown.resolve(relative).normalize(), root, tree));
    }

    /** The names of all that is in it, in order. */
    public List<String> names() {
        return Stream.of(requireNonNullElse(path.toFile().list(), new String[0]))
                .sorted()
                .toList();
    }

    private String shown(String relative) {
        return shown.resolve(relative).normalize().toString();
    }

    /** A file as {@linkplain Manifest#ofText one string}. Empty if it is missing, too large or encrypted. */
    public Optional<Manifest> text(String relative) {
        return content(relative).map(text -> Manifest.ofText(shown(relative), text));
    }

    public Optional<Manifest> variables(String relative) {
        return content(relative).map(text -> Manifest.ofVariables(shown(relative), text));
    }

    private Optional<String> content(String relative) {
        return find(relative)
                .filter(file ->
                        Files.isRegularFile(file) && file.toFile().length() <= ManifestStream.MOST_PLAIN_CHARACTERS)
                .map(file -> Uncheck.get(() -> new SourceText(Files.readAllBytes(file)).text()))
                .filter(text -> !UnparsedFile.isEncrypted(text));
    }

    /** The first document of a YAML file, if that is an object. */
    public Optional<Manifest> document(String relative) {
        return find(relative)
                .flatMap(file -> ManifestStream.documentsOf(file).stream()
                        .filter(tree -> tree.json().isObject())
                        .findFirst())
                .map(tree -> Manifest.ofAnyKind(shown(relative), tree));
    }
}
